package seeder

// Cause is why an object, or a part of one, was left out.
type Cause string

// Key names the cause's text.
func (c Cause) Key() string { return "seeder_cause." + string(c) }

const (
	// NotRead is for a whole model.
	NotRead Cause = "not_read"

	tooLarge      Cause = "too_large"
	noKey         Cause = "no_key"
	deleted       Cause = "deleted"
	dangling      Cause = "dangling"
	empty         Cause = "empty"
	badName       Cause = "bad_name"
	badAddress    Cause = "bad_address"
	widened       Cause = "widened"
	badDate       Cause = "bad_date"
	badEmail      Cause = "bad_email"
	badISSN       Cause = "bad_issn"
	badLicence    Cause = "bad_licence"
	unknownWord   Cause = "unknown_word"
	noSeed        Cause = "no_seed"
	tooManySeeds  Cause = "too_many_seeds"
	sourceKnown   Cause = "source_known"
	noAuthor      Cause = "no_author"
	votedAgain    Cause = "voted_again"
	unsent        Cause = "unsent"
	noPlace       Cause = "no_place"
	noType        Cause = "no_type"
	numberTaken   Cause = "number_taken"
	noPublisher   Cause = "no_publisher"
	blanket       Cause = "blanket"
	shortened     Cause = "shortened"
	badEntries    Cause = "bad_entries"
	optOutsFull   Cause = "opt_outs_full"
	noHarvest     Cause = "no_harvest"
	noMedia       Cause = "no_media"
	badFile       Cause = "bad_file"
	closedSince   Cause = "closed_since"
	lostMembers   Cause = "lost_members"
	addressShared Cause = "address_shared"
)
