"""The wording that several charts share."""

from pcagui.text.message import Message, Text, message
from pcagui.text.wording import percent, shortened


def caption_of(*sentences: Text | None) -> Text:
    """The sentences that there are, one after another. Empty if there are none."""
    caption: Text = ""
    for sentence in filter(None, sentences):
        if caption:
            caption = message("{sentence} {next}", sentence=caption, next=sentence)
        else:
            caption = sentence
    return caption


def named_value(name: Text, value: Text) -> Message:
    return message("{name}: {value}", name=name, value=value)


def with_share(name: str, share: float) -> Message:
    """As in "PC1 (92.5%)"."""
    return message("{name} ({share})", name=name, share=percent(share))


def written(number: float, form: str) -> str:
    """With a true minus, and none on a number that rounds to zero."""
    return f"{number:z{form}}".replace("-", "−")


def short_name(name: Text, length: int = 40) -> Text:
    """Only the user's own text is cut. A message such as "Row 3" is short already."""
    return shortened(name, length) if isinstance(name, str) else name
