"""Members, who have identities apart from their names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from spurv.clubs.actions.change import Change, given
from spurv.clubs.names import are_alike
from spurv.clubs.register import Register
from spurv.clubs.things import MOST_MEMBERS, Edit, Member, added, changed
from spurv.errors import Error
from spurv.sheets.sheet import checked_name, folded, tidied


def check_new_members(club: Register, change: Change) -> None:
    check_new_names(club, change["names"], change.get("sure", False))


def check_new_names(club: Register, names: Sequence[str], sure: bool) -> None:
    if len(club.members) + len(names) > MOST_MEMBERS:
        raise Error("too_many_members", limit=MOST_MEMBERS)
    _check_names(club, names, club.members.values(), sure)


def add_members(club: Register, change: Change) -> Iterator[Edit]:
    for id, name in enumerate(change["names"], club.next_id(Member)):
        yield added(Member(id, tidied(name), change.get("guest", False)))


def check_member(club: Register, change: Change) -> None:
    member, name = club.member(change["member"]), change.get("name")
    if name is not None and tidied(name) != member.name:
        others = (each for each in club.members.values() if club.person(each.id) != member)
        _check_names(club, [name], others, change.get("sure", False))


def edit_member(club: Register, change: Change) -> Iterator[Edit]:
    member = club.member(change["member"])
    name = tidied(change.get("name") or member.name)
    yield changed(member, name=name, **given(change, "guest", "retired"))


def check_merge(club: Register, change: Change) -> None:
    one, other = club.member(change["member"]), club.person(change["into"])
    if one.merged_into is not None or one == other:
        raise Error("merged_already", name=one.name, other=club.person(one.id).name)
    seated: dict[object, set[int]] = {}
    for table in club.tables.values():
        at_once = (table.evening, table.round) if table.round else table.id
        seated.setdefault(at_once, set()).update(club.people(table.members))
        if {one.id, other.id} <= seated[at_once]:
            date = club.evenings[table.evening].date
            raise Error("played_at_once", name=one.name, other=other.name, date=date)


def merge(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.member(change["member"]), merged_into=club.person(change["into"]).id)


def check_separation(club: Register, change: Change) -> None:
    member = club.member(change["member"])
    if member.merged_into is None:
        raise Error("not_merged", name=member.name)
    others = (each for each in club.members.values() if each.merged_into is None)
    _check_names(club, [member.name], others, sure=True)


def separate(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.member(change["member"]), merged_into=None)


def _check_names(
    club: Register, names: Iterable[str], others: Iterable[Member], sure: bool
) -> None:
    """A name that is taken is refused, and one that is like another is asked about."""
    owners = {folded(each.name): club.person(each.id).name for each in others}
    taken = set(owners)
    alike: list[str] = []
    for name in map(checked_name, names):
        if folded(name) in taken:
            raise Error("member_exists", name=name, other=owners[folded(name)])
        if folded(name) in owners:
            raise Error("name_listed_twice", name=name)
        if not sure:
            alike += [
                f"{name} ≈ {owner}" for each, owner in owners.items() if are_alike(name, each)
            ]
        owners[folded(name)] = name
    if alike:
        raise Error("member_alike", pairs=tuple(dict.fromkeys(alike)))
