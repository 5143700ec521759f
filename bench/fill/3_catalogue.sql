INSERT INTO subjects (scheme, code, parent, label_cs, label_en, search)
SELECT 'conspectus', 'x' || n, (1 + n % 26)::text, title, '', search FROM bench_sites WHERE n <= 600;

INSERT INTO records (
    resource_id, collection_id, state, statements, title, search, changed_at, created_at, subjects, complete)
SELECT b.id, NULL::bigint,
    CASE WHEN b.n > 145000 THEN 'draft' WHEN roll(b.n, 6, 100) = 0 THEN 'withdrawn' ELSE 'published' END,
    jsonb_build_array(
        jsonb_build_object('element', 'title', 'text', b.title, 'lang', 'cs'),
        jsonb_build_object('element', 'description', 'text', b.description, 'lang', 'cs'),
        jsonb_build_object('element', 'subject', 'text', b.keywords[1], 'lang', 'cs'),
        jsonb_build_object('element', 'publisher', 'text', p.name),
        '{"element": "language", "text": "cs"}'::jsonb, '{"element": "type", "text": "Text"}'::jsonb),
    b.title, split_part(b.search, ' https://', 1) || ' ' || p.search, b.at, b.at,
    ARRAY[27 + roll(b.n, 7, 300), 327 + roll(b.n, 8, 300)]::bigint[], roll(b.n, 9, 20) > 0
FROM bench_sites b JOIN publishers p ON p.id = 1 + b.n % 60000
WHERE b.n <= 150000
UNION ALL
SELECT NULL, id, 'published', jsonb_build_array(
        jsonb_build_object('element', 'title', 'text', title_cs, 'lang', 'cs'),
        jsonb_build_object('element', 'description', 'text', description_cs, 'lang', 'cs')),
    title_cs, search, now(), now(), '{}', true
FROM collections
ORDER BY 1, 2;

INSERT INTO record_versions (record_id, version, state, statements, subjects, actor, at)
SELECT id, 1, state, statements, subjects, 'cataloguer-9', changed_at FROM records;

INSERT INTO record_terms (record_id, element, key, label)
SELECT r.id, s.element, lower(s.text), s.text
FROM records r, jsonb_to_recordset(r.statements) AS s (element text, text text)
WHERE s.element IN ('subject', 'publisher');
