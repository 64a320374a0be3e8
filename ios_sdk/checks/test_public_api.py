from ios_sdk.checks.public_api import API_DUMP_PATH, dump_public_api


def test_public_api_matches_the_checked_in_dump():
    assert dump_public_api() == API_DUMP_PATH.read_text(), (
        "The public Swift API changed. If that is intended, run: .venv/bin/python -m ios_sdk.checks.public_api"
    )
