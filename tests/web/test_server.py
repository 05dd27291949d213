"""The server of the players' page."""

import json
import signal
import subprocess
import sys
import time

import pytest
from helpers import Fight
from serving import COMMAND, Server, answer, ask, next_view, view_of

from wfrp_tracker.storage import settings
from wfrp_tracker.web.keys import key_of
from wfrp_tracker.web.server import MOST_LISTENERS, NOT_IN_USE


@pytest.fixture
def fight():
    fight = Fight("add Anka pc i=50 w=12 fortune=2; add Mook i=30 w=9", save="Page")
    settings.remember(showing=str(fight.tracker.journal.path))
    return fight


def test_it_follows_play_and_undo_but_not_preparation_and_gives_nothing_without_the_key(fight):
    with Server() as server:
        stream = ask(server.url, "events")
        assert next_view(stream)["figures"] == []
        for line, wounds in (("start", "12/12"), ("anka -5", "7/12"), ("undo", "12/12")):
            fight.do(line)
            view = next_view(stream)
            assert view["figures"][0]["wounds"] == wounds
        assert (view["up"], view["figures"][0]["points"]) == (
            view["figures"][0]["id"],
            {"fortune": 2},
        )
        assert json.load(ask(server.url, "view.json")) == view
        assert "default-src 'none'" in ask(server.url).headers["Content-Security-Policy"]
        assert ask(server.url, method="POST").status == 405
        key = key_of("")
        paths = ["/", "/view.json", "/events", f"/{key[:-1]}/", f"/{key}/../web-key.txt", "/%ff/"]
        answers = [ask(server.url, path, method) for path in paths for method in ("GET", "POST")]
        assert {(each.status, each.read()) for each in answers} == {(404, NOT_IN_USE.encode())}


def test_one_listener_too_many_is_refused_until_another_leaves(fight):
    with Server("Page") as server:
        silent = [ask(server.url, "events") for _ in range(MOST_LISTENERS)]
        assert ask(server.url, "events").status == 503
        fight.do("start")
        assert json.load(ask(server.url, "view.json"))["round"] == 1
        silent[0].connection.close()
        assert any(ask(server.url, "events").status == 200 or time.sleep(0.05) for _ in range(100))
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(10) in (0, 130)
            assert server.process.stderr.read() == ""


def test_a_port_in_use_is_refused_and_the_key_is_kept_until_it_is_renewed():
    with Server() as server:
        again = [*COMMAND, "--port", str(server.port), "--new-key"]
        refused = subprocess.run(again, capture_output=True, encoding="utf-8", timeout=30)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert f"Port {server.port} is in use" in refused.stderr
    assert server.url.endswith(f"/{key_of('')}/")
    assert key_of("", renew=True) not in server.url


def test_alone_it_prints_each_pcs_address_which_has_their_sheet_and_takes_no_dice(fight):
    fight.do("add Bruno pc ws=61 w=9; start")
    with Server("Page") as server:
        lines = dict(server.process.stdout.readline().strip().split(": ") for _ in range(2))
        own, table = view_of(lines["Anka"]), view_of(server.url)
        assert own["sheet"]["name"] == "Anka"
        assert "61" not in json.dumps(own["sheet"])
        assert table.items() <= own.items()
        assert "sheet" not in table
        assert answer(lines["Anka"], token="x", face=5)[1].startswith("This page takes no dice")
        key_of("wfrp/anka", renew=True)
        assert [ask(url).status for url in lines.values()] == [404, 200]


def test_the_fight_screen_loads_none_of_it():
    loaded = "import sys, wfrp_tracker.cli.screens; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], encoding="utf-8").split()
    assert not {"starlette", "uvicorn", "segno", "wfrp_tracker.web"} & {*modules}
