package metadata

// phrase is what an export says in the language of cataloguing.
type phrase struct{ cs, en string }

func (e *export) say(p phrase) string {
	if e.by.Lang == "cs" {
		return p.cs
	}
	return p.en
}

var (
	untitled       = phrase{"Bez názvu", "Untitled"}
	noPlace        = phrase{"[Místo vydání není známé]", "[Place of publication not identified]"}
	noPublisher    = phrase{"[nakladatel není známý]", "[publisher not identified]"}
	noDate         = phrase{"[datum vydání není známé]", "[date of publication not identified]"}
	notAfter       = phrase{"ne po ", "not after "}
	oneResource    = phrase{"1 online zdroj", "1 online resource"}
	computer       = phrase{"počítač", "computer"}
	onlineResource = phrase{"online zdroj", "online resource"}
	issuedNote     = phrase{"Vydáváno: ", "Issued: "}
	dateNote       = phrase{"Datum: ", "Date: "}
	coverageNote   = phrase{"Pokrytí: ", "Coverage: "}
	frequencyNote  = phrase{"Periodicita: ", "Frequency: "}
	capturesNote   = phrase{"Archivováno: ", "Captured: "}
	openAccess     = phrase{"Archivní kopie jsou volně přístupné", "The captures are open to all"}
	limitedAccess  = phrase{"Přístup k archivním kopiím je omezen", "Access to captures is limited"}
	withdrawnNote  = phrase{"Záznam byl stažen", "The record has been withdrawn"}
	creatorRole    = phrase{"tvůrce", "creator"}
	helperRole     = phrase{"přispěvatel", "contributor"}
	liveSite       = phrase{"Živý web", "Live site"}
	archivedSite   = phrase{"Archivní verze", "Archived site"}
	portalPage     = phrase{"Stránka v katalogu webového archivu", "Page in the web archive"}
)

// term is a phrase that MARC has a code for.
type term struct {
	code string
	name phrase
}

// frequencies have the codes of 008/18-19: frequency and regularity.
var frequencies = map[string]term{
	"continuous":       {"kr", phrase{"Průběžně aktualizováno", "Continuously updated"}},
	"daily":            {"dr", phrase{"Denně", "Daily"}},
	"threeTimesAWeek":  {"ir", phrase{"3x týdně", "Three times a week"}},
	"semiweekly":       {"cr", phrase{"2x týdně", "Semiweekly"}},
	"weekly":           {"wr", phrase{"1x týdně", "Weekly"}},
	"threeTimesAMonth": {"jr", phrase{"3x měsíčně", "Three times a month"}},
	"biweekly":         {"er", phrase{"1x za 2 týdny", "Biweekly"}},
	"semimonthly":      {"sr", phrase{"2x měsíčně", "Semimonthly"}},
	"monthly":          {"mr", phrase{"1x měsíčně", "Monthly"}},
	"bimonthly":        {"br", phrase{"1x za 2 měsíce", "Bimonthly"}},
	"quarterly":        {"qr", phrase{"4x ročně", "Quarterly"}},
	"threeTimesAYear":  {"tr", phrase{"3x ročně", "Three times a year"}},
	"semiannual":       {"fr", phrase{"2x ročně", "Semiannual"}},
	"annual":           {"ar", phrase{"1x ročně", "Annual"}},
	"biennial":         {"gr", phrase{"1x za 2 roky", "Biennial"}},
	"triennial":        {"hr", phrase{"1x za 3 roky", "Triennial"}},
	"irregular":        {" x", phrase{"Nepravidelně", "Irregular"}},
}

func frequency(value string) term {
	if known, ok := frequencies[value]; ok {
		return known
	}
	if value == "" {
		return term{code: "uu"}
	}
	return term{"zu", phrase{value, value}}
}

// contentTypes are RDA's terms for the DCMI types other than text.
var contentTypes = map[string]term{
	"Image":       {"sti", phrase{"statický obraz", "still image"}},
	"StillImage":  {"sti", phrase{"statický obraz", "still image"}},
	"MovingImage": {"tdi", phrase{"dvojrozměrný pohyblivý obraz", "two-dimensional moving image"}},
	"Sound":       {"snd", phrase{"zvuky", "sounds"}},
	"Dataset":     {"cod", phrase{"počítačový dataset", "computer dataset"}},
	"Software":    {"cop", phrase{"počítačový program", "computer program"}},
}
