import json
from pathlib import Path

import pytest

from bridge_server.protocol.redaction import MAX_SECRETS, SecretRedactor

VECTORS = json.loads((Path(__file__).parents[2] / "protocol/vectors/redaction.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_redactor_matches_the_shared_vectors(vector):
    redactor = SecretRedactor()
    for step in vector["steps"]:
        if "secret" in step:
            redactor.add_secret(step["secret"])
        else:
            redactor.set_field_content(step["field"], step["content"])
    for case in vector["cases"]:
        if "text" in case:
            assert redactor.redact_text(case["text"]) == case["redacted"]
            assert redactor.redact_text(case["redacted"]) == case["redacted"]
        else:
            assert redactor.redact_json(case["json"]) == case["redacted"]


def test_drafts_do_not_evict_secrets():
    redactor = SecretRedactor()
    redactor.add_secret("hunter2")
    for field_id in range(60):
        for length in range(1, 25):
            redactor.set_field_content(field_id, f"{field_id}-abcdefghijklmnopqrstuvwxyz"[:length])
    assert redactor.redact_text("xhunter2x") == "x•••x"


def test_least_recently_added_secret_is_evicted():
    redactor = SecretRedactor()
    for number in [*range(MAX_SECRETS), 0, MAX_SECRETS]:
        redactor.add_secret(f"secret#{number}#")
    assert redactor.redact_text("secret#0# secret#1# secret#2#") == "••• secret#1# •••"
