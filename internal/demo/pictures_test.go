//go:build screenshots

package demo_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
)

// view is a page as one role has it, after pressing what is named.
type view struct {
	file    string
	role    accounts.Role
	page    string
	pressed []string
}

func views(d apptest.Demo) []view {
	staff, curator, officer := d.At.Staff, accounts.Curator, accounts.ContractOfficer
	consent := d.SignedIn(d.At, officer).Get(staff + "/letters/1").Body
	village := fmt.Sprintf("http://obec.localhost:%d/", d.Sample.Port)
	return []view{
		{"portal", "", d.At.Portal + "/", nil},
		{"replay", "", d.At.Replay + "/web/" + village, nil},
		{"consent", "", d.At.Portal + regexp.MustCompile(`/consent/\w+`).FindString(consent), nil},
		{"contracts", officer, staff + "/contracts", nil},
		{"contract", officer, staff + "/contracts?status=negotiation", []string{"Unsigned contract"}},
		{"record", accounts.Cataloguer, staff + "/resources/1/record", nil},
		{"harvests", accounts.Operator, staff + "/harvests", nil},
		{"run", accounts.Operator, staff + "/runs/2", nil},
		{"home", curator, staff + "/", nil},
		{"rating", curator, staff + "/resources/queue", nil},
		{"resource", curator, staff + "/resources/1", nil},
		{"sheet", curator, staff + "/results?run=2&view=sheet", nil},
		{"review", curator, staff + "/results?run=2", []string{"Divadlo Na Půdě"}},
	}
}

func TestTakeTheManualsPictures(t *testing.T) {
	d := apptest.NewDemo(t, apptest.WithChromium(t))
	awaitPictures(t, d)
	b := browsertest.New(t, "en")
	b.Resize(1280, 800)
	var signedIn accounts.Role
	for _, v := range views(d) {
		if v.role != signedIn {
			if signedIn != "" {
				b.Press("Sign out")
			}
			b.SignIn(d.At.Staff, string(v.role), d.Sample.Password)
			signedIn = v.role
		}
		require.Equal(t, http.StatusOK, b.Open(v.page), v.file)
		for _, text := range v.pressed {
			require.Equal(t, http.StatusOK, b.Press(text), v.file)
		}
		b.Await(`[...document.images].every(i => i.complete || i.y > innerHeight)`)
		picture := fewColours(t, b.Photograph())
		require.NoError(t, os.WriteFile("../../docs/pictures/"+v.file+".png", picture, 0o644))
	}
}

// awaitPictures lets the workers end their thumbnails and visual checks.
func awaitPictures(t *testing.T, d apptest.Demo) {
	c := d.SignedIn(d.At, accounts.Curator)
	shows := func(page, text string) bool {
		return strings.Contains(c.Get(d.At.Staff+page).Body, text)
	}
	require.Eventually(t, func() bool {
		const thumbnail = `src="/pictures/`
		return shows("/resources/1", thumbnail) && shows("/resources/15", thumbnail) &&
			!shows("/results?run=2&view=sheet", "No picture")
	}, 8*time.Minute, time.Second)
}

// fewColours keeps the 256 commonest, which makes the file a third of its size. Colours
// that the eye cannot tell apart take one place among them.
func fewColours(t *testing.T, original []byte) []byte {
	whole, err := png.Decode(bytes.NewReader(original))
	require.NoError(t, err)
	counts, bounds := map[color.RGBA]int{}, whole.Bounds()
	for i := range bounds.Dx() * bounds.Dy() {
		counts[color.RGBAModel.Convert(whole.At(i%bounds.Dx(), i/bounds.Dx())).(color.RGBA)]++
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Compare(counts[b], counts[a])
	})
	var palette color.Palette
	taken := map[[3]uint8]bool{}
	for _, c := range commonest {
		like, broad := [3]uint8{c.R / 16, c.G / 16, c.B / 16}, counts[c] > 2000
		if len(palette) < 256 && (broad || !taken[like]) {
			palette, taken[like] = append(palette, c), true
		}
	}
	small := image.NewPaletted(bounds, palette)
	draw.Draw(small, bounds, whole, image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, small))
	return file.Bytes()
}
