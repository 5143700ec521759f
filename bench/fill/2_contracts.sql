INSERT INTO publishers (name, address, note, search)
SELECT title || ' ' || n, '', '', lower(regexp_replace(normalize(title, NFD), '[\u0300-\u036f]', '', 'g')) || ' ' || n
FROM bench_sites WHERE n BETWEEN 200001 AND 260000 ORDER BY n;
INSERT INTO contacts (publisher_id, name, email, phone)
SELECT id, 'Redakce', 'redakce@publisher' || id || '.example', '' FROM publishers ORDER BY id;

-- The newest are still open. Of the signed ones, a fifth has an end, and a tenth an embargo.
INSERT INTO contracts (
    publisher_id, state, number, signed_on, starts_on, ends_on, note, closed_on, closed_at, reason, search,
    created_on, embargo_months)
SELECT 1 + n % 60000, state, CASE WHEN signed THEN n || '/2020' END, CASE WHEN signed THEN at::date END,
    CASE WHEN signed THEN at::date END,
    CASE WHEN signed AND roll(n, 2, 5) = 0 THEN current_date - 1000 + roll(n, 3, 4000) END, '',
    CASE WHEN state IN ('declined', 'terminated') THEN at::date + 30 END,
    CASE WHEN state IN ('declined', 'terminated') THEN at + interval '30 days' END, '',
    n || '/2020 ' || url, at::date, CASE WHEN roll(n, 4, 10) = 0 THEN 6 ELSE 0 END
FROM bench_sites, LATERAL (
    SELECT CASE WHEN n > 99000 THEN 'draft' WHEN n > 98000 THEN 'negotiation'
        WHEN roll(n, 1, 100) < 5 THEN 'declined' WHEN roll(n, 1, 100) < 7 THEN 'terminated' ELSE 'signed' END AS state
) s, LATERAL (SELECT state IN ('signed', 'terminated') AS signed) t
WHERE n <= 100000 ORDER BY n;

INSERT INTO contract_scopes (contract_id, position, excluded, url, scope, key)
SELECT n, 0, false, url, scope, scope_key FROM bench_sites WHERE n <= 100000
UNION ALL
SELECT n, 1, true, rtrim(url, '/') || '/private', 'prefix', rtrim(key, '/') || '/private/ *'
FROM bench_sites WHERE n <= 100000 AND roll(n, 5, 10) = 0;

INSERT INTO holdings (resource_id, publisher_id, url, scope, key)
SELECT id, 1 + n % 60000, url, scope, scope_key FROM bench_sites WHERE n <= 100000;

-- A letter went out for each contract but the drafts.
INSERT INTO mail (state, to_name, to_email, to_key, reply_name, reply_email, subject, body, queued_at, sent_at)
SELECT 'sent', 'Redakce', 'redakce@' || site, 'redakce@' || site, '', '', title, description,
    now() - (99001 - n) * interval '90 minutes', now() - (99001 - n) * interval '90 minutes'
FROM bench_sites WHERE n <= 99000 ORDER BY n;
INSERT INTO requests (contract_id, contact_id, officer_name, officer_email, lang, portal_url, reminders, stop)
SELECT id, publisher_id, '', '', 'cs', '', 3, CASE WHEN state = 'negotiation' THEN '' ELSE 'decided' END
FROM contracts WHERE id <= 99000 ORDER BY id;
INSERT INTO events (publisher_id, contract_id, contact_id, request_id, letter_id, kind, text, actor, at)
SELECT contact_id, contract_id, contact_id, id, id, 'request', '', 'contract-officer-7', now()
FROM requests ORDER BY id;
INSERT INTO consent_links (token_hash, request_id, last_day)
SELECT sha256(('consent-' || id)::bytea), id, current_date + 1000 FROM requests WHERE stop = '';

-- A third of them close a whole site.
INSERT INTO takedowns (url, scope, key, reason, asked_by, decided_by, made_at, search)
SELECT CASE WHEN n % 3 = 0 THEN url ELSE rtrim(url, '/') || '/articles/1' END,
    CASE WHEN n % 3 = 0 THEN scope ELSE 'page' END,
    CASE WHEN n % 3 = 0 THEN scope_key ELSE rtrim(key, '/') || '/articles/1' END,
    'Osobní údaje', '', 'contract-officer-7', now(), url || ' osobni udaje'
FROM bench_sites WHERE n % 401 = 0 AND n <= 401000;
