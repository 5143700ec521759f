-- name: SubjectsWithAncestors :many
WITH RECURSIVE found AS (
    SELECT s.id, s.scheme, s.parent FROM subjects s WHERE s.id = ANY(@ids::bigint[])
    UNION
    SELECT p.id, p.scheme, p.parent FROM found f JOIN subjects p ON p.scheme = f.scheme AND p.code = f.parent
)
SELECT sqlc.embed(s) FROM subjects s WHERE s.id IN (SELECT id FROM found);

-- name: SubjectsBelow :many
WITH RECURSIVE found AS (
    SELECT s.id, s.scheme, s.code FROM subjects s WHERE s.id = @id
    UNION
    SELECT c.id, c.scheme, c.code FROM found f JOIN subjects c ON c.scheme = f.scheme AND c.parent = f.code
)
SELECT id FROM found;

-- name: SubjectsByKey :many
SELECT s.* FROM (SELECT unnest(@schemes::text[]) AS scheme, unnest(@codes::text[]) AS code) k
JOIN subjects s ON s.scheme = k.scheme AND s.code = k.code;

-- name: SubjectsLabelled :many
SELECT id FROM subjects
WHERE search LIKE ALL(@patterns::text[])
  AND lower((sqlc.arg(label)::text) COLLATE czech) IN (lower(label_cs COLLATE czech), lower(label_en COLLATE czech))
LIMIT 2;

-- name: ListSubjects :many
-- Those nearer the top of their scheme come first.
WITH matching AS NOT MATERIALIZED (
    SELECT s.id, s.parent <> '' AS lower FROM subjects s
    WHERE s.search LIKE ALL(@patterns::text[]) AND @scheme::text IN ('', s.scheme)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR (m.lower, m.id) > (SELECT a.parent <> '', a.id FROM subjects a WHERE a.id = @after)
ORDER BY m.lower, m.id
LIMIT @max_rows;

-- name: CountSubjects :many
SELECT scheme, count(*) FROM subjects GROUP BY scheme;

-- name: PutSubjects :exec
INSERT INTO subjects (scheme, code, parent, label_cs, label_en, udc, ddc, uri, search)
SELECT n."Scheme", n."Code", n."Parent", n."LabelCS", n."LabelEN", n."UDC", n."DDC", n."URI", n."Search"
FROM jsonb_to_recordset(@subjects::jsonb) AS n (
    "Scheme" text, "Code" text, "Parent" text, "LabelCS" text, "LabelEN" text,
    "UDC" text, "DDC" text, "URI" text, "Search" text
)
ON CONFLICT (scheme, code) DO UPDATE
SET parent = excluded.parent, label_cs = excluded.label_cs, label_en = excluded.label_en,
    udc = excluded.udc, ddc = excluded.ddc, uri = excluded.uri, search = excluded.search;
