"""The device's router in this Python, on a store that keeps to IndexedDB's rules."""

import json

from spurv.device import router
from spurv.device.store import Store
from tests.server.hosting import in_a_loop


class Documents:
    """What `static/js/device/worker.js` gives Python. `failure` makes writing fail."""

    def __init__(self, documents=()):
        self.by_id, self.failure = {document["id"]: document for document in documents}, None

    async def read(self, id, after):
        found = self.by_id.get(id)
        return json.dumps(found and found | {"changes": found["changes"][after:]})

    async def write(self, document, change):
        document = json.loads(document)
        changes = self.by_id.get(document["id"], {"changes": []})["changes"]
        failure = self.failure or (document["number"] <= len(changes) and "overtaken")
        if failure:
            return json.dumps({"failure": failure})
        self.by_id[document["id"]] = document | {"changes": [*changes, json.loads(change)]}
        return "null"

    async def remove(self, id):
        self.by_id.pop(id, None)
        return "null"


class Tab:
    def __init__(self, documents):
        self.store = Store(documents)

    def answer(self, method, path, body=b""):
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        return in_a_loop(router.answer(self.store, method, path, None, sent))

    def ask(self, method, path, body=b""):
        return json.loads(self.answer(method, path, body).body)
