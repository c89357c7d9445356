"""`regress link`"""

import argparse
import sys

from regress.cli.loading import load
from regress.export.sharing import SAFE_IN_APPS
from regress.state.link import LinkError, link_to, read_link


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
    if len(address) > SAFE_IN_APPS:
        remarks.append(
            f"The link has {len(address):,} characters; some apps cut it at {SAFE_IN_APPS:,}."
        )
    for remark in remarks:
        print(remark, file=sys.stderr)
