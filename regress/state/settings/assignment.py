"""What a teacher asks and a student answers."""

from dataclasses import dataclass

from regress.state.kinds import setting, text


@dataclass(frozen=True)
class Assignment:
    task: str = setting("task", text(10_000), "")
    name: str = setting("name", text(), "")  # the student's
    answer: str = setting("answer", text(20_000), "")
