"""Something that the GM can pick, on the turn bar or in a menu."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from wfrp_tracker.engine.action import Action, action_from
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.step import Step

_MOST_TO_SPARE = 4


class Choice(NamedTuple):
    """One thing to pick: its label, the line that does it, and on a turn its `Action`."""

    label: str
    # The line that is submitted and stored. Its last `{}` is for the number or die that it asks.
    line: str
    # What the GM must still give. With `more`, the line goes into the prompt to be finished there.
    asks: Literal["", "number", "die", "more"] = ""
    # Its label on the turn bar, where that differs.
    short: str = ""
    # Whether it goes on the bar ahead of the turn's own choices.
    pressing: bool = False
    # Whether it stops being pressing once the turn has passed.
    fades: bool = False
    # Whether the bar shows its odds: not if it is seldom wanted, or has no one chance.
    shows_odds: bool = True
    # Whether it is still to be had once the Action is spent.
    free: bool = False
    # A hint at what the GM might type for it, such as “23 long”.
    what: str = ""
    # What its line reads as. Each choice of a turn has one, unless it asks for a number or more.
    action: Action | None = None
    # The weapon that it attacks with or reloads, if it is about one in particular.
    weapon: Weapon | None = None
    # The Advantage that it costs, if it is a free attack.
    cost: int = 0
    # Whether it only takes the actor toward a target who is out of reach.
    closes_in: bool = False
    # The handle of the friend whom it helps, if it is for one.
    helps: str = ""
    # The handle of the PC whose point it spends on something that has happened, if it does.
    spent_by: str = ""
    # The lines that are carried out before its own, such as standing up. They take no dice.
    lead_in: tuple[str, ...] = ()

    @property
    def verb_of_its_label(self) -> str:
        return self.label.split()[0].rstrip(":")

    @property
    def may_lead_in(self) -> bool:
        """Whether it takes no die and leaves an Action, as standing up does."""
        return (self.free or self.closes_in) and not self.asks

    def led_in_by(self, first: "Choice") -> "Choice":
        """The choice, made straight after one that takes no die: `Stand, Sword`."""
        label = f"{first.verb_of_its_label}, {self.label}"
        return self._replace(label=label, lead_in=(first.line, *self.lead_in))

    def filled(self, value: str) -> str:
        """The line, with that number or die in its place."""
        if self.asks in ("", "more"):
            return self.line
        start, _, end = self.line.rpartition("{}")
        return f"{start}{value}{end}".strip()


class AbilityChoice(NamedTuple):
    """One way to use an ability now. Its owner's `Turn` makes a `Choice` of it."""

    label: str
    # The word that it adds to an attack on the target. With none, it is an action of its own.
    attack_word: str = ""
    # The handle of the combatant on whom it is used, if it is used on another.
    on: str = ""
    # Which of the ability's `ways` it is.
    way: str = ""
    # Whether it starts with a die.
    rolls: bool = False


def sparing(scene: Scene, step: Step, caught: Iterable[str]) -> list[Choice]:
    """A choice for each whom that step's area `caught` unnamed, which leaves them out of it.

    The actor's friends come last, which on the bar is nearest to the turn's own choices.
    """
    action, encounter = action_from(step.action), scene.encounter
    actor, *named = action.parties()
    unnamed = filter(
        None, (encounter.anyone(each) for each in dict.fromkeys(caught) if each not in named)
    )
    side = getattr(encounter.anyone(actor), "side", "")
    choices = []
    for each in sorted(unnamed, key=lambda each: each.side == side)[-_MOST_TO_SPARE:]:
        label, line = (
            f"Spare {each.name}",
            f"fix step={step.id} except={encounter.word_for(each.handle)}",
        )
        choices.append(Choice(label, line, short=label))
    return choices


def also_on(scene: Scene, step: Step, others: Sequence[str]) -> list[Choice]:
    """A choice for each of the `others`, which adds them to the targets of that step.

    The first of them comes last, which on the bar is nearest to the turn's own choices.
    """
    choices = []
    for handle in reversed(others):
        label = f"Also {scene[handle].name}"
        line = f"fix step={step.id} also={scene.encounter.word_for(handle)}"
        choices.append(Choice(label, line, short=label, pressing=True, fades=True))
    return choices
