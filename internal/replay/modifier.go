package replay

// Modifier follows the timestamp in a path, and says how a capture is used.
type Modifier string

// The modifiers. Only Plain and MainPage get a banner.
const (
	Plain      Modifier = ""
	Identity   Modifier = "id_" // The payload as it was received.
	Image      Modifier = "im_" // Also any other embed, such as a font or a video.
	Embed      Modifier = "oe_" // What a script or a playlist asks for.
	Script     Modifier = "js_"
	Stylesheet Modifier = "cs_"
	Frame      Modifier = "if_"
	MainPage   Modifier = "mp_"
)

// IsEmbed reports whether a capture is asked for as a part of a page.
func (m Modifier) IsEmbed() bool {
	return m == Image || m == Embed || m == Script || m == Stylesheet
}

// ofLinks is the modifier of the links on a page that was asked for with m.
func (m Modifier) ofLinks() Modifier {
	if m == Identity || m == Frame || m == MainPage {
		return m
	}
	return Plain
}
