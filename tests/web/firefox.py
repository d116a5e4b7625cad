"""The stock Firefox, which Playwright drives over WebDriver BiDi."""

import os
import shutil

from tests.helpers import require

# Beyond Playwright's own, which turn off updates, safe browsing and reports.
_QUIET = {
    "browser.region.update.enabled": False,
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,  # the tests' servers go by 127.0.0.1
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox's word for none
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


def launch(playwright):
    """A browser whose contexts each have a profile of their own, and forget it."""
    return playwright.firefox.launch(**_options())


def launch_lasting(playwright, profile, **options):
    """A context that keeps its storage and service workers in the folder `profile`."""
    return playwright.firefox.launch_persistent_context(profile, **_options(), **options)


def _options():
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return {
        "channel": "moz-firefox",
        "executable_path": require(found, "Firefox"),
        "env": os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
        "firefox_user_prefs": _QUIET | {"ui.prefersReducedMotion": 1},
    }
