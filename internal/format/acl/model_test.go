package acl_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/format/acl/acltest"
)

func TestTheFileNeverShowsWhatTheArchiveCloses(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := acltest.Awkward().Cases().Draw(t, "case")
		wayback := load(t, acl.Make(c.Grants, c.Blocks))
		for _, capture := range c.Captures {
			for _, user := range acltest.Users() {
				if wayback.shows(capture, user, "allow") || wayback.shows(capture, user, "block") {
					require.True(t, c.Shows(capture, user), "%v to %q", capture, user)
				}
			}
		}
	})
}

func TestOrdinaryRulesAreSaidExactlyUnderAnyDefault(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := acltest.Ordinary().Cases().Draw(t, "case")
		file := acl.Make(c.Grants, c.Blocks)
		require.Empty(t, file.Losses)
		requireAgreement(t, c, file, "allow", "block")
	})
}

func TestDatesAreSaidExactlyUnlessALossSaysOtherwise(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := acltest.Dated().Cases().Draw(t, "case")
		file := acl.Make(c.Grants, c.Blocks)
		if !slices.ContainsFunc(file.Losses, func(l acl.Loss) bool { return l.Cause != acl.Dated }) {
			requireAgreement(t, c, file, "allow")
		}
	})
}

func requireAgreement(t *rapid.T, c acltest.Case, file acl.File, defaults ...string) {
	wayback := load(t, file)
	for _, capture := range c.Captures {
		for _, user := range acltest.Users() {
			for _, access := range defaults {
				require.Equal(t, c.Shows(capture, user), wayback.shows(capture, user, access),
					"%v to %q, by default %s", capture, user, access)
			}
		}
	}
}
