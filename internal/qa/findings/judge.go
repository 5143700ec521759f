package findings

import (
	"cmp"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/qa/hollow"
)

// Case is all that a result is judged by.
type Case struct {
	Result crawl.Result
	Facts  Facts
	// Reference is nil if there is none.
	Reference *Facts
	// Replayed is empty before the visual check.
	Replayed   []Replayed
	Thresholds Thresholds
	// Normal are the kinds that are accepted for the site.
	Normal []Kind
}

// Judge gives the findings, and never nil.
func (c Case) Judge() List {
	list := c.ofSeed()
	if len(list) == 0 {
		list = append(list, c.ofHome()...)
	}
	// Where the site itself was not reached, all else follows from that.
	if len(list) == 0 || slices.Contains(c.Normal, list[0].Kind) && list[0].Kind.MayBeNormal() {
		list = slices.Concat(list, c.ofFiles(), c.ofReference(), c.ofReplay())
	}
	for i, f := range list {
		list[i].Normal = f.Kind.MayBeNormal() && slices.Contains(c.Normal, f.Kind)
	}
	slices.SortStableFunc(list, func(a, b Finding) int { return a.Kind.rank() - b.Kind.rank() })
	list = slices.CompactFunc(list, func(a, b Finding) bool { return a.Kind == b.Kind })
	return append(List{}, list...)
}

var kindOfStop = map[crawl.Stop]Kind{
	crawl.Unreachable: Unreachable, crawl.PrivateAddress: Unreachable, crawl.SeedError: SeedError,
	crawl.RobotsForbid: Forbidden, crawl.Failed: BrokeOff, crawl.Cancelled: LeftOut,
	crawl.Excluded: LeftOut, crawl.NoContract: LeftOut,
}

func (c Case) ofSeed() List {
	switch r := c.Result; {
	case r.Stop == crawl.Moved:
		return List{{Kind: Moved, Detail: r.Landing.String()}}
	case c.Facts.Home.LeadsTo != "":
		return List{{Kind: Moved, Detail: c.Facts.Home.LeadsTo}}
	case kindOfStop[r.Stop] != "":
		return List{{Kind: kindOfStop[r.Stop], Detail: detailOf(r)}}
	case r.Documents == 0 && isLimit(r.Stop):
		return List{{Kind: LeftOut, Detail: string(r.Stop)}}
	case r.Documents == 0:
		return List{{Kind: Unreachable, Detail: cmp.Or(r.Detail, "no reply")}}
	}
	return nil
}

func detailOf(r crawl.Result) string {
	if r.Detail == "" && kindOfStop[r.Stop] == LeftOut {
		return string(r.Stop)
	}
	return r.Detail
}

func (c Case) ofHome() List {
	home := c.Facts.Home
	ledOn := home.Kind == hollow.Shell && home.Jumps && c.Facts.Types[Pages] > 1
	if home.Kind != hollow.Content && !ledOn && c.Result.Stop != crawl.Truncated {
		return List{{
			Kind: Kind(home.Kind), Count: 1, Detail: home.Evidence,
			Examples: []string{c.Result.Landing.String()},
		}}
	}
	return nil
}

// leastErrors lets a small site have a few dead links.
const leastErrors = 5

func (c Case) ofFiles() (list List) {
	f, t := c.Facts, c.Thresholds
	add := func(holds bool, kind Kind, s Share, of int64, detail string) {
		if holds {
			list = append(list, Finding{
				Kind: kind, Count: s.Count, Of: of, Detail: detail, Examples: s.Examples,
			})
		}
	}
	for class, kind := range map[Class]Kind{
		Styles: MissingStyles, Scripts: MissingScripts, Images: MissingImages,
	} {
		missing := f.Missing[class]
		all := missing.Count + f.Types[class]
		add(t.reached(MissingShare, missing.Count, all), kind, missing, all, "")
	}
	all := f.Errors.Count + f.Documents
	tooMany := f.Errors.Count >= leastErrors && t.reached(ErrorShare, f.Errors.Count, all)
	add(tooMany, Errors, f.Errors, all, "")
	add(f.Truncated.Count > 0, Truncated, f.Truncated, f.Documents, "")
	add(f.TrapRule != "", Trap, f.Trap, f.Documents, f.TrapRule)
	add(isLimit(c.Result.Stop), Limit, Share{Count: c.Result.Documents}, 0, string(c.Result.Stop))
	// A site may let the first pages through, and answer the rest with one wall.
	add(f.Sample.Kind != hollow.Content && f.Sample.Kind != hollow.Blank &&
		t.reached(ErrorShare, f.Alike.Count, f.Types[Pages]),
		Kind(f.Sample.Kind), f.Alike, f.Types[Pages], f.Sample.Evidence)
	return list
}
