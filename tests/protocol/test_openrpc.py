import json
import re
from pathlib import Path

import pytest

from bridge_server.protocol import openrpc
from bridge_server.protocol.methods import METHODS
from bridge_server.protocol.refusals import RefusalCode

PROTOCOL = Path(__file__).parents[2] / "protocol"
MANUAL = (PROTOCOL / "methods.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^→ (\S+) (.*)\n← (.*(?:\n +.*)*)", MANUAL, re.MULTILINE)
ELEMENT = '{"ref": "@kq1", "role": "text", "bounds": {"x": 0, "y": 0, "width": 1, "height": 1}}'


@pytest.fixture(scope="module")
def document():
    return openrpc.build_document()


def test_the_published_document_equals_the_generated_one():
    published = (PROTOCOL / "openrpc.json").read_text(encoding="utf-8")
    assert published == openrpc.render_document() + "\n", (
        "run: python -m bridge_server.protocol.openrpc > protocol/openrpc.json"
    )


def test_every_reference_resolves(document):
    names = set(re.findall(r'"\$ref": "#/components/schemas/(\w+)"', json.dumps(document)))
    assert names == set(document["components"]["schemas"])


def test_the_manual_has_an_example_of_every_method_and_of_no_other():
    assert len(EXAMPLES) == MANUAL.count("\n→ ")
    assert {name for name, _, _ in EXAMPLES} == set(METHODS)


@pytest.mark.parametrize(("name", "params", "result"), EXAMPLES, ids=[example[0] for example in EXAMPLES])
def test_an_example_is_valid(document, name, params, result):
    method = METHODS[name]
    description = next(entry for entry in document["methods"] if entry["name"] == name)
    method.params.model_validate_json(params, strict=True)
    assert set(json.loads(params)) <= {param["name"] for param in description["params"]}

    result = result.replace(", …}", "}").replace("…", ELEMENT)
    method.result.model_validate_json(result, strict=True)
    assert set(json.loads(result)) <= set(method.result.model_fields)


def test_the_table_of_refusals_lists_every_code():
    page = (PROTOCOL / "README.md").read_text(encoding="utf-8")
    table = page.split("| Code | Meaning |")[1].split("\n\n")[0]
    first_column = "".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_column)) == set(RefusalCode)
