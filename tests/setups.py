"""The WFRP fights, and additions to them, that several test files play."""

from helpers import Fight

A_BRAWL = (
    "add Anka pc ws=45 melee=52 ranged=45 s=40 t=35 i=50 ag=30 wp=35 w=12 fortune=2 fate=1"
    " weapon=Axe:SB+4 weapon=Bow:7:ranged;"
    " add Mook x3 ws=25 t=30 i=20 ag=20 wp=20 w=11 ap=1 weapon=Club:7; start"
)
A_FIGHT_WITHOUT_WEAPONS = (
    "add Anka pc i=50 ag=40 s=30 t=35 wp=42 w=12 endurance=45 heal=48;"
    " add Bruno pc i=40 ag=30 t=42 wp=30 w=16 ap=2 ap.head=1;"
    " add Mook i=20 ag=20 s=40 t=30 wp=20 w=11; start"
)
A_FIGHT_WITH_CASTERS = (
    "rules core; add Ilsa pc ws=38 s=30 t=35 i=50 ag=30 int=42 wp=45 w=12 cool=50 channelling=48"
    " endurance=34 fortune=2 skill.Language (Magick)=56 spell=Lash:3:missile3"
    " spell=Sleet:7:missile2"
    " spell=Palm:1:missile5:touch spell=Bark:2:t+10:rounds1;"
    " add Odo pc ws=30 t=30 i=40 ag=30 wp=30 fel=40 w=12 pray=52 prayer=Valour:ws+10:rounds6;"
    " add Reaver x3 ws=30 s=30 t=30 i=20 ag=30 wp=30 w=30 ap=1 dodge=35 weapon=Club:7;"
    " add Vasko t=30 i=10 ag=30 wp=40 w=20 skill.Language (Magick)=47; start"
)
GOBLINS_AND_A_TROLL = (
    "rules core; add Grim pc ws=55 s=45 t=50 i=50 wp=55 w=30 weapon=Axe:8;"
    " add Ritter pc ws=52 s=42 t=42 i=42 wp=30 w=30 weapon=Sword:8;"
    " add Goblin x4 ws=25 s=30 t=30 i=20 ag=20 wp=20 w=11 weapon=Club:7;"
    " add Troll ws=30 s=50 t=40 i=10 w=30 weapon=Club:9"
)
THREE_GOBLINS = (
    "rules core; add Anka pc ws=52 bs=40 s=40 t=35 i=50 ag=30 wp=35 w=12 fortune=1 weapon=Axe:8"
    " weapon=Bow:7:ranged; add Goblin x3 ws=25 t=30 i=20 ag=20 w=11 ap=1 weapon=Club:7"
)

MAGE = "set anka skill.Language(Magick)=55 pray=60 fel=30"
LANCER = "set grim weapons=Lance:SB+6,Sword:SB+4"
A_PRIEST = "add Odo pc ws=40 t=30 i=90 w=12 pray=60 weapon=Mace:7 prayer=Valour:ws+10:rounds6"


def duel(own, foe=""):
    """Wenna against a Thug, each with these further words of `add`."""
    return Fight(
        f"rules core; add Wenna pc ws=40 bs=35 s=30 t=30 i=50 ag=20 wp=40 w=12 {own};"
        f" add Thug ws=30 s=30 t=30 i=20 ag=20 wp=30 w=40 weapon=Club:7 {foe}; start"
    )
