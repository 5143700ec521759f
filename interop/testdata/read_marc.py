"""Read the same records with pymarc. Usage: read_marc.py MARCXML ISO2709."""

import json
import sys

import pymarc

xml = pymarc.parse_xml_to_array(sys.argv[1], strict=True)
with open(sys.argv[2], "rb") as file:
    iso = list(pymarc.MARCReader(file))
assert all(record is not None and len(record["008"].data) == 40 for record in iso)
alike = [a.as_dict()["fields"] == b.as_dict()["fields"] for a, b in zip(xml, iso)]
print(
    json.dumps(
        {
            "xml": len(xml),
            "iso": len(iso),
            "alike": sum(alike),
            "last_title": iso[-1].title,
            "tags": " ".join(sorted({field.tag for field in iso[-1].fields})),
        }
    )
)
