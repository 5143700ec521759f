package findings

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
