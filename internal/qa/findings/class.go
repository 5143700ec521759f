package findings

import (
	"path"
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Class is a broad media type.
type Class string

// The classes.
const (
	Pages   Class = "pages"
	Styles  Class = "styles"
	Scripts Class = "scripts"
	Images  Class = "images"
	Media   Class = "media"
	Files   Class = "files"
	Other   Class = "other"
)

// Classes lists them all.
func Classes() []Class { return []Class{Pages, Styles, Scripts, Images, Media, Files, Other} }

func classOf(mediaType string) Class {
	switch family, name, _ := strings.Cut(mediaType, "/"); {
	case strings.Contains(name, "html"):
		return Pages
	case name == "css":
		return Styles
	case strings.HasSuffix(name, "script") && name != "postscript":
		return Scripts
	case family == "image":
		return Images
	case family == "audio", family == "video":
		return Media
	case name == "pdf", name == "msword", name == "zip", strings.HasPrefix(name, "vnd.o"):
		return Files
	}
	return Other
}

// classByName is for an embed that did not come. Most without a known ending are pictures.
func classByName(u weburl.URL) Class {
	switch ending := strings.ToLower(path.Ext(u.Path())); ending {
	case ".css":
		return Styles
	case ".js", ".mjs":
		return Scripts
	case ".woff", ".woff2", ".ttf", ".eot", ".otf", ".json", ".xml", ".map", ".webmanifest", ".html",
		".mp3", ".mp4", ".webm", ".ogg":
		return Other
	}
	return Images
}

var ownType = regexp.MustCompile(`(?i)\.(css|m?js|png|jpe?g|gif|webp|svg|avif)$`)

// isStandIn is true for a page that a server has sent in place of a style, a script or a picture.
func isStandIn(l crawl.Line) bool {
	address, _, _ := strings.Cut(l.URL, "?")
	return l.Why == "embed" && l.Status == "200" && classOf(l.MediaType) == Pages &&
		ownType.MatchString(address)
}

var icon = regexp.MustCompile(`(?i)/(favicon|apple-touch-icon)[^/]*$`)
