package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// PDFTime is how long one PDF may take.
	PDFTime = 30 * time.Second
	// MaxPDF is the largest that is read.
	MaxPDF    = 100_000_000
	pdfMemory = 512 << 20
)

// The causes for which a PDF gives no text.
var (
	ErrBroken   = errors.New("the PDF is broken, or needs too much memory")
	ErrLocked   = errors.New("the PDF needs a password")
	ErrTooSlow  = errors.New("the PDF takes too long to read")
	ErrTooLarge = errors.New("the PDF is over 100 MB")
)

// PDFs reads them with PDFium in a WebAssembly sandbox, which has no files and no
// network, and is made anew for each.
type PDFs struct {
	clock clockwork.Clock
	// pool is compiled at the first PDF, which takes some seconds.
	pool func() (pdfium.Pool, error)
}

// NewPDFs makes the reader.
func NewPDFs(clock clockwork.Clock) *PDFs {
	const pageSize = 64 << 10
	return &PDFs{clock, sync.OnceValues(func() (pdfium.Pool, error) {
		return webassembly.Init(webassembly.Config{
			MaxTotal: -1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
			RuntimeConfig: wazero.NewRuntimeConfig().WithCloseOnContextDone(true).
				WithMemoryLimitPages(pdfMemory / pageSize).
				WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling),
		})
	})}
}

// Read gives the text of a PDF. With ErrTooSlow or ErrBroken it gives the pages before.
func (p *PDFs) Read(ctx context.Context, body io.Reader) (Text, error) {
	file, err := io.ReadAll(io.LimitReader(body, MaxPDF+1))
	if err != nil || len(file) > MaxPDF {
		return Text{}, cmp.Or(err, ErrTooLarge)
	}
	pool, err := p.pool()
	if err != nil {
		return Text{}, fmt.Errorf("start the PDF reader: %w", err)
	}
	sandbox, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return Text{}, fmt.Errorf("start the PDF reader: %w", err)
	}
	limited, stop := clockwork.WithTimeout(ctx, p.clock, PDFTime)
	killed := make(chan struct{})
	go func() {
		<-limited.Done()
		_ = sandbox.Kill() // It is done with either way.
		close(killed)
	}()
	text, err := readPages(sandbox, file)
	select {
	case <-limited.Done():
		err = cmp.Or(ctx.Err(), ErrTooSlow)
	default:
	}
	stop()
	<-killed
	return Text{tidy(text.Title, maxTitle), tidy(text.Body, MaxText)}, err
}

func readPages(sandbox pdfium.Pdfium, file []byte) (text Text, _ error) {
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &file})
	if errors.Is(err, pdfiumerrors.ErrPassword) {
		return text, ErrLocked
	} else if err != nil {
		return text, ErrBroken
	}
	title, err := sandbox.FPDF_GetMetaText(
		&requests.FPDF_GetMetaText{Document: opened.Document, Tag: "Title"},
	)
	if err == nil {
		text.Title = title.Value
	}
	pages, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	var body strings.Builder
	for i := 0; err == nil && i < pages.PageCount && body.Len() < MaxText; i++ {
		err = readPage(&body, sandbox, opened.Document, i)
	}
	// PDFium leaves these where it has joined the halves of a hyphenated word.
	if text.Body = strings.NewReplacer("\x02", "", "\ufffe", "").Replace(body.String()); err != nil {
		return text, ErrBroken
	}
	return text, nil
}

func readPage(
	body *strings.Builder, sandbox pdfium.Pdfium, document references.FPDF_DOCUMENT, i int,
) error {
	page, err := sandbox.GetPageText(&requests.GetPageText{
		Page: requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}},
	})
	if err == nil {
		body.WriteString(page.Text + "\n")
	}
	return err
}
