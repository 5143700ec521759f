package findings

import (
	"cmp"
	"path"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/qa/hollow"
	"github.com/waadmin/waadmin/internal/weburl"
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

// Replayed is how a page came out of replay. Each likeness is a percentage, or -1 if there
// was nothing to compare with.
type Replayed struct {
	URL     string `json:"url"`
	Picture int64  `json:"picture"`
	Text    int64  `json:"text"`
	// Asked counts what it loaded, and Missed is what of that the archive lacks.
	Asked  int64    `json:"asked"`
	Missed []string `json:"missed,omitempty"`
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

// The least change that counts, and the fewest words that can be compared.
const leastDocuments, leastBytes, leastOfType, leastWords = 5, 20_000, 3, 6

func (c Case) ofReference() (list List) {
	// A reference may have been approved though it has no log, or no good reply.
	if c.Reference == nil || c.Reference.Documents == 0 {
		return nil
	}
	now, before, t := c.Facts, *c.Reference, c.Thresholds
	if t.isFar(now.Documents, before.Documents, leastDocuments) {
		list = append(list, Finding{Kind: Documents, Count: now.Documents, Of: before.Documents})
	}
	if t.isFar(now.Bytes, before.Bytes, leastBytes) {
		list = append(list, Finding{Kind: Bytes, Count: now.Bytes, Of: before.Bytes})
	}
	// A type counts where it has not merely gone with the rest.
	expected := func(class Class) int64 {
		return before.Types[class] * min(now.Documents, before.Documents) / max(before.Documents, 1)
	}
	for _, class := range Classes() {
		count := now.Types[class]
		if count < expected(class) && t.isFar(count, before.Types[class], leastOfType) &&
			t.isFar(count, expected(class), 1) {
			list = append(list, Finding{
				Kind: Types, Count: count, Of: before.Types[class], Detail: string(class),
			})
		}
	}
	shared := now.Home.Words.Shared(before.Home.Words)
	words := min(len(now.Home.Words), len(before.Home.Words))
	// A newspaper's front page has other words each day, under the same title.
	isSameSite := words == sketchSize && now.Home.Title != "" && now.Home.Title == before.Home.Title
	if words >= leastWords && shared < t.Of(SharedWords) && !isSameSite {
		list = append(list, Finding{
			Kind: Changed, Count: shared, Detail: before.Home.Title + " → " + now.Home.Title,
		})
	}
	return list
}

func (c Case) ofReplay() (list List) {
	misses := Finding{Kind: ReplayMisses}
	for _, page := range c.Replayed {
		for kind, likeness := range map[Kind]int64{LooksDifferent: page.Picture, TextLost: page.Text} {
			if likeness >= 0 && likeness < c.Thresholds.Of(Likeness) {
				list = append(list, Finding{Kind: kind, Count: likeness, Examples: []string{page.URL}})
			}
		}
		misses.Of, misses.Examples = misses.Of+page.Asked, append(misses.Examples, page.Missed...)
	}
	slices.Sort(misses.Examples)
	misses.Examples = slices.Compact(misses.Examples)
	misses.Count = int64(len(misses.Examples))
	if c.Thresholds.reached(MissingShare, misses.Count, misses.Of) {
		misses.Examples = misses.Examples[:min(misses.Count, maxExamples)]
		list = append(list, misses)
	}
	return list
}

// Matters reports whether a reader would miss a file that replay could not give a page.
func Matters(missed, page weburl.URL) bool {
	class := classByName(missed)
	return !icon.MatchString(missed.Path()) &&
		(missed.Site() == page.Site() ||
			path.Ext(missed.Path()) != "" && (class == Styles || class == Images))
}
