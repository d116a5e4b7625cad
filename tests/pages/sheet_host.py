"""One real sheet for the tests in Node: a line of JSON in, and a line of JSON out."""

import json
import sys
from typing import Annotated

from pydantic import Field, TypeAdapter

from spurv.errors import Error
from spurv.present.sheet_views import latest_view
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


for request in map(json.loads, sys.stdin):
    if "rules" in request:
        pad, used_keys, refusal = pad_of(rules=request["rules"]), {}, None
    else:
        refusal = refusal_of(request, pad, used_keys)
    answer = {"refusal": refusal} if refusal else {"view": latest_view(pad, 100, WORDS)}
    print(json.dumps(answer), flush=True)
