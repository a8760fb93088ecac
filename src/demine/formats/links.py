"""Finding links and game IDs in text. They are decoded, never fetched."""

import re
from urllib.parse import unquote

from demine.errors import FormatError
from demine.formats import jsminesweeper, llamasweeper, page_link, tatham
from demine.layout import Layout
from demine.position import Position

_ENCLOSING = r"""\s<>()\[\]"'`\ufeff"""  # What chats, shells and spreadsheets put round a link.
_CANDIDATE = re.compile(rf"(?<![^{_ENCLOSING}])[^{_ENCLOSING}=:#%]*+[=:#%][^{_ENCLOSING}]*+")
_PUNCTUATION = ".,;!"  # Of the sentence that a link ends.
_PARAMETER = re.compile(r"(?<![^?&#;])(analysis|board|cells|b|m)=([^?&#]*+)")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def find_links(text: str) -> list[str]:
    """The links and IDs in `text`, without repeats. Failing those, the first web address."""
    words = dict.fromkeys(_CANDIDATE.findall(text))
    links = list(dict.fromkeys(unquote(word).rstrip(_PUNCTUATION) for word in words))
    with_boards = [link for link in links if _PARAMETER.search(link) or tatham.ID.search(link)]
    return with_boards or [link for link in links if _ADDRESS.match(link)][:1]


def read_link(link: str) -> Position | Layout:
    """What one of the results of `find_links` holds."""
    parameters = dict(_PARAMETER.findall(link))
    if "analysis" in parameters:
        return jsminesweeper.read(parameters["analysis"])
    if "board" in parameters and "cells" in parameters:
        return page_link.read(parameters["board"], parameters["cells"])
    if "b" in parameters and "m" in parameters:
        return llamasweeper.read(parameters["b"], parameters["m"])
    if game_id := tatham.ID.search(link):
        return tatham.read(game_id)
    if "#play?" in link:
        raise FormatError(
            "this link is to a game: open it, and choose Analyse this position for a link to that"
        )
    grid = "cells" if "#analyse?" in link else "analysis"
    for present, missing in (("board", grid), ("b", "m"), ("m", "b")):
        if present in parameters:
            raise FormatError(
                f"the link has {present}= but no {missing}=, so it holds no board: "
                "in a shell, put a link in quotes to keep the part after &"
            )
    raise FormatError(
        "this link holds no board, and links are never fetched: "
        "give a JSMinesweeper link, a ?b=&m= link or a Mines game ID"
    )
