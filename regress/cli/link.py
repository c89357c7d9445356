"""`regress link`"""

import argparse
import sys

from regress.cli.loading import load
from regress.state.link import LinkError, link_to, read_link

_SAFE_LENGTH = 2000


def link(arguments: argparse.Namespace) -> None:
    loaded = load(arguments)
    address = link_to(arguments.base, loaded.document)
    try:
        read_link(address.partition("#")[2])
    except LinkError:
        count = len(loaded.document.points)
        raise ValueError(
            f"{count:,} points are too many for a link. Open the file in the page instead."
        ) from None
    print(address)
    remarks = loaded.remarks
    if len(address) > _SAFE_LENGTH:
        remarks.append(f"The link has {len(address):,} characters; some apps cut it at 2,000.")
    for remark in remarks:
        print(remark, file=sys.stderr)
