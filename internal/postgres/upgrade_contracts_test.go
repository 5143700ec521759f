package postgres_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const contractsAtSchema10 = `
INSERT INTO publishers (name, address, note, search) VALUES ('Spolek', 'Náves 1', 'N', 'spolek');
INSERT INTO contacts (publisher_id, name, email, phone) VALUES (1, 'Office', 'office@a.cz', '');
INSERT INTO contracts
	(publisher_id, state, number, signed_on, starts_on, ends_on, closed_on, note, reason, search)
VALUES (1, 'draft', NULL, NULL, NULL, NULL, NULL, 'To do', '', ''),
	(1, 'signed', '1/2025', '2025-02-01', '2025-03-01', '2030-01-01', NULL, '', '', '1/2025'),
	(1, 'declined', NULL, NULL, NULL, NULL, '2025-04-01', '', 'No', ''),
	(1, 'terminated', '2/2025', '2025-05-01', '2025-05-01', NULL, '2025-06-01', '', 'End', '');
INSERT INTO contract_scopes
VALUES (2, 0, false, 'https://a.cz/', 'host', 'a'), (2, 1, true, 'https://a.cz/x', 'page', 'x');
INSERT INTO contract_numbers VALUES (2025, 2);
INSERT INTO history (at, actor, action, subject_kind, subject_id, subject_name, changes)
VALUES ('2024-07-01 12:00Z', 'officer', 'contract.add', 'contract', 1, '', '[]'),
	('2024-08-01 12:00Z', 'officer', 'contract.add', 'contract', 3, '', '[]'),
	('2025-04-01 12:00Z', 'officer', 'contract.declined', 'contract', 3, '', '[]'),
	('2025-04-01 12:00Z', 'officer', 'contact.remove', 'publisher', 1, 'Spolek',
		'[{"field":"contact_name","from":"Editor"},{"field":"email","from":"editor@a.cz"}]');
CREATE TABLE earlier AS SELECT id, to_jsonb(c) AS whole FROM contracts c`

func TestAnUpgradeKeepsContractsWhole(t *testing.T) {
	t.Parallel()
	old, upgrade := atSchema(t, 10)
	execute(t, old, contractsAtSchema10)

	pool := upgrade()
	assert.Equal(t,
		[]string{
			"draft 2024-07-01", "in-force 2025-02-01", "declined 2024-08-01", "terminated 2025-05-01",
		},
		column(t, pool, `
			SELECT contract_status(state, starts_on, ends_on, replaced_on, '2026-06-15')
				|| ' ' || created_on
			FROM contracts c JOIN earlier USING (id)
			WHERE to_jsonb(c) @> whole AND NOT (blanket OR keep_open OR imported) AND embargo_months = 0
			ORDER BY id`))
	assert.Equal(t, []string{"a"}, column(t, pool, "SELECT key FROM covered_scopes"))
	assert.Equal(t, []string{"x"}, column(t, pool, "SELECT key FROM contract_scopes WHERE excluded"))
	assert.Equal(t, []string{"2"}, column(t, pool, "SELECT last::text FROM contract_numbers"))
	assert.Equal(t, []string{"Office office@a.cz f", "Editor editor@a.cz t"},
		column(t, pool, "SELECT concat_ws(' ', name, email, removed) FROM contacts ORDER BY id"),
		"a contact that only the history knew can be erased")
}
