INSERT INTO history (at, user_id, actor, action, subject_kind, subject_id, subject_name, changes)
SELECT nominated_at, 2, 'curator-2', 'resource.nominate', 'resource', id, title,
    jsonb_build_array(jsonb_build_object('field', 'title', 'to', title))
FROM resources
UNION ALL
SELECT at, 2, actor, 'resource.' || outcome, 'resource', resource_id, '', '[]' FROM decisions
UNION ALL
SELECT created_on, 7, 'contract-officer-7', 'contract.add', 'contract', id, coalesce(number, ''), '[]' FROM contracts
UNION ALL
SELECT started_at, 11, 'operator-11', 'run.start', 'run', id, '', '[]' FROM runs;

INSERT INTO history (at, user_id, actor, action, subject_kind, subject_id, subject_name, parent_kind, parent_id, changes)
SELECT changed_at, 9, 'cataloguer-9', 'record.publish', 'record', id, title, 'resource', resource_id, '[]'
FROM records WHERE resource_id IS NOT NULL;
