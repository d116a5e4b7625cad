"""One real sheet for the tests in Node: a line of JSON in, and a line of JSON out."""

import json
import sys
from typing import Annotated

from pydantic import Field, TypeAdapter

from spurv.device import sheets_copy
from spurv.device.router import request_for
from spurv.errors import Error
from spurv.present.sheet_views import view_to_keep
from spurv.server.sheets.messages import SheetChange
from spurv.sheets.merging import Clash
from spurv.text.words import Words
from tests.sheets.pads import pad_of

CHANGES = TypeAdapter(Annotated[SheetChange, Field(discriminator="action")])
WORDS = Words()


def refusal_of(body, pad, used_keys):
    change = CHANGES.validate_python(body).for_pad()
    if body["key"] in used_keys:
        assert used_keys[body["key"]] == change
        return None
    try:
        pad.check(change)
    except Error as error:
        return {"status": 409 if isinstance(error, Clash) else 422, "code": error.code}
    pad.apply(change)
    used_keys[body["key"]] = change
    return None


for line in sys.stdin:
    request = json.loads(line)
    if "changes" in request:  # for the engine on a phone
        forecast = sheets_copy.view(request_for("", None, None, line.encode()))
        print(json.dumps(forecast), flush=True)
        continue
    if "rules" in request:
        pad, used_keys, refusal = pad_of(rules=request["rules"]), {}, None
    else:
        refusal = refusal_of(request, pad, used_keys)
    answer = {"refusal": refusal} if refusal else {"view": view_to_keep(pad, 100, WORDS)}
    print(json.dumps(answer), flush=True)
