"""Harvest with Sickle. Usage: harvest.py URL METHOD PREFIX [FROM]."""

import json
import sys

from sickle import Sickle

url, method, prefix, *since = sys.argv[1:]
arguments = {"metadataPrefix": prefix, **({"from": since[0]} if since else {})}
found = {"kept": [], "deleted": []}
for record in Sickle(url, http_method=method).ListRecords(**arguments):
    assert record.deleted or record.metadata
    name = record.header.identifier.split(":")[2]
    found["deleted" if record.deleted else "kept"].append(name)
print(json.dumps(found))
