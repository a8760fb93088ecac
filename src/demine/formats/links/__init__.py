"""Finding links and game IDs in text. They are decoded, never fetched."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from demine.errors import FormatError

_ENCLOSING = r"""\s<>()\[\]"'`\ufeff"""  # What chats, shells and spreadsheets put round a link.
_CANDIDATE = re.compile(rf"(?<![^{_ENCLOSING}])[^{_ENCLOSING}=:#%?]*+[=:#%?][^{_ENCLOSING}]*+")
_PUNCTUATION = ".,;!"  # Of the sentence that a link ends.
_PARAMETER = re.compile(r"(?<![^?&#;])(analysis|board|cells|walls|density|b|m)=([^?&#]*+)")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_NUMBER = "[0-9]{1,18}"
# A square board may leave out its height, but 12:30 is a time and 1#1 a row.
_AFTER_SQUARE = "n[0-9]|:[0-9]++,[0-9]++,(?:[mu]|[0-9a-f]{3})|:[mu][0-9a-f]{3}|:r[0-9]++,"
# Of Simon Tatham's Mines. After the total, "a" allows guessing, and X and Y fix the first click.
GAME_ID = re.compile(
    rf"(?<![0-9A-Za-z])(?P<width>{_NUMBER})"
    rf"(?:x(?P<height>{_NUMBER})|(?={_AFTER_SQUARE}))"
    rf"(?:n(?P<mines>{_NUMBER}))?a?(?:[XY]{_NUMBER}){{0,2}}(?P<sign>[:#])"
    rf"(?:(?P<x>{_NUMBER}),(?P<y>{_NUMBER}),)?(?P<masking>[mu]?)(?P<digits>.*)"
)
PUZZ_LINK = re.compile(rf"\?mines(?:_edit|_play)?/({_NUMBER})/({_NUMBER})/([0-9a-z.+-]*+)")


class Link(NamedTuple):
    text: str
    parameters: dict[str, str]

    def refusal(self) -> FormatError:
        """Why no format recognises this link."""
        if "#play?" in self.text:
            return FormatError(
                "this link is to a game: "
                "open it, and choose Analyse this position for a link to that"
            )
        if "board" in self.parameters and "#analyse?" not in self.text:
            return FormatError(
                "the link's board= gives only a size and a total, and with no analysis= it holds "
                "no position: copy JSMinesweeper's link to an analysis"
            )
        for present, missing in (("board", "cells"), ("b", "m"), ("m", "b")):
            if present in self.parameters:
                return FormatError(
                    f"the link has {present}= but no {missing}=, so it holds no board: "
                    "in a shell, put a link in quotes to keep the part after &"
                )
        return FormatError(
            "this link holds no board, and links are never fetched: "
            "give a JSMinesweeper link, a ?b=&m= link, a puzz.link address or a Mines game ID"
        )


def find_links(text: str) -> list[str]:
    """The links and IDs in `text`, without repeats. Failing those, the first web address."""
    words = dict.fromkeys(_CANDIDATE.findall(text))
    links = list(dict.fromkeys(unquote(word).rstrip(_PUNCTUATION) for word in words))
    signs = (_PARAMETER, GAME_ID, PUZZ_LINK)
    with_boards = [link for link in links if any(sign.search(link) for sign in signs)]
    return with_boards or [link for link in links if _ADDRESS.match(link)][:1]


def only_link(text: str) -> Link:
    """The link or ID in `text`. It is empty if there is none."""
    links = find_links(text) or [""]
    if len(links) > 1:
        raise FormatError(f"there are {len(links):,} links or IDs here: give one at a time")
    return Link(links[0], dict(_PARAMETER.findall(links[0])))
