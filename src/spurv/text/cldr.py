"""What Unicode's locale data says about numbers. A browser can answer both with `Intl`.

Babel is slow to import and too large to download, so nothing else imports it.
"""

from __future__ import annotations

from functools import lru_cache


def grouped(number: int, language: str) -> str:
    """As in `64,000` or `64 000`."""
    from babel.numbers import format_decimal

    return format_decimal(number, locale=language)


@lru_cache(maxsize=1024)
def plural_category(count: int, language: str) -> str:
    """Such as `one` or `other`."""
    from babel import Locale

    return Locale(language).plural_form(count)
