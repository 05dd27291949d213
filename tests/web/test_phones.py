"""Dice and proposals from the players' phones, through a real server to the screen."""

import asyncio
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight
from serving import answer, ask, view_of

from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.web.keys import key_of
from wfrp_tracker.web.server import MOST_BYTES, MOST_REQUESTS

pytestmark = pytest.mark.usefixtures("local_pages")
BRUNO = "add Bruno pc ws=40 t=30 ag=30 wp=30 w=20 i=10 weapon=Axe:8"


class Phone:
    def __init__(self, gm, player):
        self.gm, self.url = gm, f"{gm.app.phones.server.site}/{key_of(player)}/"

    async def prompt(self, kind):
        await self.gm.until(lambda: view_of(self.url)["prompts"][kind], f"a prompt for {kind}")
        return view_of(self.url)["prompts"][kind]

    async def answer(self, **fields):
        reply = await asyncio.to_thread(answer, self.url, **fields)
        await self.gm.rest()
        return reply

    async def roll(self, **fields):
        [die, *_] = await self.prompt("dice")
        assert await self.answer(token=die["token"], **fields) == (204, "")
        return die

    async def propose(self, choice, target, **fields):
        token = await self.prompt("turn")
        assert await self.answer(token=token, choice=choice, target=target, **fields) == (204, "")


@asynccontextmanager
async def with_phones(fight, *players):
    async with at_the_screen(fight) as gm:
        await gm.enter("web")
        await gm.sees("http://127.0.0.1")
        await gm.keys("<escape>")
        try:
            yield gm, *(Phone(gm, player) for player in players)
        finally:
            phones, gm.app.phones = gm.app.phones, None
            phones.server.stop()


async def test_a_turn_costs_the_gm_one_key_and_a_defence_none():
    fight = Fight(A_CORE_FIGHT, save="Phones")
    async with with_phones(fight, "wfrp/anka") as (gm, anka):
        await anka.propose("Sword", "Mook 2", face=23)
        assert "Anka proposes: attack m2 with Sword 23" in gm.text
        assert "Enter next turn" in gm.text
        await gm.keys("<ctrl+o>")
        assert (fight["anka"].last_target, fight.encounter.active) == ("m2", "m1")
        await gm.enter("a anka 95")
        die = await anka.roll(roll=True)
        assert (die["label"], die["skill"]) == ("Your defence", "Melee")
        assert fight.tracker.pending is None
        await gm.enter("fix step=5 def=96")
    said = [
        getattr(event, "text", "") for step in fight.tracker.history.steps for event in step.events
    ]
    assert "types 23, by phone" in said
    assert any(text.startswith("taps to roll") for text in said)


async def test_a_declined_proposal_changes_nothing_and_a_reroll_is_proposed_like_a_turn():
    fight = Fight(A_CORE_FIGHT, save="Phones")
    async with with_phones(fight, "wfrp/anka") as (gm, anka):
        before = fight.encounter
        await anka.propose("Defend", "Mook 1")
        await gm.keys("<ctrl+x>")
        assert (fight.encounter, await anka.prompt("news")) == (before, "The GM has declined that.")
        await gm.enter("a m1 91 61")
        reroll, _ = await anka.prompt("thoughts")
        await anka.answer(token=reroll["token"], face=12)
        await gm.enter("accept")
    fight.has("anka", fortune=1).last(hit=True)


async def test_a_test_that_the_gm_makes_for_a_pc_offers_them_no_reroll():
    fight = Fight(f"{A_CORE_FIGHT}; test anka perception 91", save="Phones")
    async with with_phones(fight, "wfrp/anka") as (_, anka):
        await anka.prompt("turn")
        assert view_of(anka.url)["prompts"]["thoughts"] == []


async def test_a_phone_changes_neither_a_half_typed_line_nor_what_it_means():
    fight = Fight(f"{A_CORE_FIGHT}; {BRUNO}", save="Phones")
    async with with_phones(fight, "wfrp/anka", "wfrp/bruno") as (gm, anka, bruno):
        await gm.enter("test pcs cool")
        await gm.keys("m3 -")
        await bruno.roll(face=77)
        assert "77" in gm.text
        await gm.keys("2", "<enter>", "4")
        await anka.roll(face=88)
        assert "Anka has sent 88" in gm.text
        await gm.keys("1", "<enter>")
    fight.has("mook3", wounds=18)
    assert [die.face for die in fight.tracker.history.steps[-1].dice] == [41, 77]


async def test_the_rounds_end_is_answered_from_a_phone_and_an_undo_asks_afresh():
    fight = Fight(f"{A_CORE_FIGHT}; anka stunned; round", save="Phones")
    async with with_phones(fight, "wfrp/anka") as (gm, anka):
        die = await anka.roll(face=12)
        assert (die["label"], fight.encounter.answers) == ("Stunned", {"an.stunned": 12})
        await gm.keys("<ctrl+z>")
        await anka.prompt("dice")
        assert (await anka.answer(token=die["token"], face=13))[0] == 409
        assert fight.encounter.answers == {}


async def test_in_dark_heresy_damage_is_asked_for_and_a_reaction_may_be_declined():
    fight = Fight(A_FIREFIGHT, save="Phones")
    async with with_phones(fight, "dh/kade") as (gm, kade):
        await kade.propose("Rifle", "Scav 1", face=1)
        await gm.enter("set s1 ag=1", "accept")
        assert (await kade.roll(face=4))["sides"] == 10
        assert fight.encounter.active == "si"
        await gm.enter("a kade by s2 with stubber 01")
        await kade.roll(decline=True)
    assert fight.tracker.history.steps[-1].line == "a kade by s2 with stubber 01"


async def test_each_bad_answer_is_refused_in_words_and_changes_nothing():
    fight = Fight(f"{A_CORE_FIGHT}; {BRUNO}", save="Phones")
    async with with_phones(fight, "wfrp/anka", "wfrp/bruno", "") as (gm, anka, bruno, table):
        await gm.enter("test anka cool")
        token, before = (await anka.prompt("dice"))[0]["token"], fight.tracker.pending
        for phone, fields, status, words in [
            (table, {"face": 5}, 403, "read-only"),
            (bruno, {"face": 5}, 403, "another player"),
            (anka, {"face": 5, "token": "old"}, 409, "not being asked"),
            (anka, {"face": 0}, 409, "from 1 to 100"),
            (anka, {"face": 101}, 409, "from 1 to 100"),
            (anka, {"decline": True}, 409, "from 1 to 100"),
            (anka, {"face": "5; kill foes"}, 400, "no answer"),
            (anka, {"face": 5, "line": "kill foes"}, 400, "no answer"),
            (anka, {"face": 5, "choice": "x" * MOST_BYTES}, 413, "bytes at most"),
        ]:
            got, said = await phone.answer(**{"token": token} | fields)
            assert (got, words in said) == (status, True), said
        body, as_json = (
            json.dumps({"token": token, "face": 5}),
            {"Content-Type": "application/json"},
        )
        assert ask(anka.url, "answer", "POST", body, {"Content-Type": "text/plain"}).status == 415
        assert ask(anka.url, "answer", "POST", body, as_json | {"Origin": "null"}).status == 403
        flood = [answer(bruno.url, token="x")[0] for _ in range(MOST_REQUESTS)]
        assert (flood[-1], fight.tracker.pending) == (429, before)
        assert await anka.answer(token=token, face=5) == (204, "")
        assert (await anka.answer(token=token, face=6))[0] == 409
    fight.last(roll=5)


async def test_a_server_that_dies_comes_back_at_its_address_with_the_same_question():
    fight = Fight(A_CORE_FIGHT, save="Phones")
    async with with_phones(fight, "wfrp/anka") as (gm, anka):
        await gm.enter("test anka cool")
        [die], old = await anka.prompt("dice"), gm.app.phones.server
        old.stop()
        await gm.until(lambda: gm.app.phones.server is not old and gm.app.phones.server.site)
        assert await anka.roll(face=7) == die
    fight.last(roll=7)


async def test_the_demo_is_on_the_phones_before_the_gm_has_played_a_step():
    demo = SimpleNamespace(tracker=scripts.demo(Library()))
    async with with_phones(demo, "wfrp/bruno") as (_, bruno):
        await bruno.prompt("turn")
        assert view_of(bruno.url)["sheet"]["name"] == "Bruno"
