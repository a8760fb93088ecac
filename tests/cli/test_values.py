"""The quick conversion of values must give just what Typer's own gives."""

import pytest
import typer.main
from hypothesis import given
from hypothesis import strategies as st
from typer.core import TyperCommand

from demine.cli import COMMANDS, make_app

GROUP = typer.main.get_command(make_app())
WORDS = ["0", "1", "7", "-1", "007", "65536", "1_0", "0.25", "1.0", "nan", "", "-", "--json", "é"]
WORDS += ["r3c5", "SAFE", "safe", "doge", "out.svg", "./out.svg", "out.png", ".", "expert"]


def outcome(parse, command, words):
    context = command.context_class(command)
    try:
        parse(command, context, list(words))
    except Exception as error:
        return type(error), str(error)
    # Before 0.29, Typer turns a choice into its enum only later.
    return {name: (str(value), isinstance(value, str)) for name, value in context.params.items()}


@pytest.mark.parametrize("name", COMMANDS)
@given(data=st.data())
def test_the_values_and_errors_are_typers(name, data):
    command, word = GROUP.commands[name], st.sampled_from(WORDS)
    options = [option for option in command.params if option.param_type_name == "option"]
    words = data.draw(
        st.lists(word, min_size=name != "serve", max_size=1) | st.lists(word, max_size=2)
    )
    for option in data.draw(st.lists(st.sampled_from(options), max_size=2)):
        words += [option.opts[-1]] if option.is_flag else [option.opts[-1], data.draw(word)]
    quick = outcome(type(command).parse_args, command, words)
    assert quick == outcome(TyperCommand.parse_args, command, words)
