package hollow

import (
	"regexp"
	"strings"
)

// signs are how one kind of page gives itself away, in English, Czech and German. They are
// matched in lower case and without diacritics.
type signs struct {
	kind Kind
	// heading is a whole heading, sentence is found in the prose, and code in the markup.
	heading, sentence, code *regexp.Regexp
	// longest is the prose beyond which a page is an article, whatever it says.
	longest int
}

func anyOf(parts ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(parts, "|")) }

func wholly(parts ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:oops|sorry|jejda|hoppla|ups)?\W*` +
		`(?:` + strings.Join(parts, "|") + `)\W*$`)
}

const gone = `(?:not found|(?:can ?not|can.t|could ?n.t|could not) be found|does ?n.t exist|` +
	`does not exist|(?:is )?no longer (?:exists|available)|was not found|` +
	`(?:has been|was|might have been|may have been) (?:moved|removed|deleted))`

var standIns = []signs{
	{
		kind: Challenge, longest: 600,
		heading: wholly(`just a moment`, `attention required`, `access denied`, `security check`,
			`are you (?:a )?(?:robot|human)`, `(?:human|bot) verification`, `captcha`, `ddos.guard`,
			`checking your browser.*`, `making sure you.re not a bot`, `one more step`,
			`request (?:blocked|rejected)`,
			`okamzik(?: prosim)?`, `pristup (?:odepren|zamitnut)`, `bezpecnostni (?:kontrola|overeni)`,
			`nejste robot`, `(?:nur )?einen moment(?: bitte)?`, `zugriff verweigert`,
			`sicherheits(?:uber)?prufung`, `sind sie ein (?:mensch|roboter)`),
		sentence: anyOf(`(?:^|, |(?:please|must|need to|have to|below to|hold to) )`+
			`(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re) (?:a )?`+
			`(?:human|not a (?:ro)?bot)`,
			`checking (?:your browser|if the site connection is secure)`, `unusual traffic from your`,
			`complete the (?:security check|captcha)`, `you have been blocked`,
			`making sure you.re not a bot`,
			`(?:overte|potvrdte|prokazte|overujeme)[^.¶]{0,12} (?:nejste robot|jste clovek)`,
			`(?:kontrolujeme|overujeme) vas prohlizec`, `browser wird (?:uber|ge)pruft`,
			`(?:bestatigen|beweisen) sie[^.¶]{0,20} (?:kein (?:ro)?bot|ein mensch)`),
		code: anyOf(`cf-browser-verification`, `cf-challenge`, `\bchallenge-(?:form|running)`,
			`captcha-delivery\.com`, `px-captcha`, `_incapsula_resource.*incident`),
	},
	{
		kind: Parked, longest: 900,
		heading: wholly(`(?:\S+ |this domain |domain )?(?:is |may be )?for sale`, `parked domain`,
			`welcome to nginx`, `apache2? .*default page.*`, `it works`, `account suspended`,
			`(?:\S+ )?domena (?:\S+ )?(?:je )?(?:na prodej|zaparkovana|registrovana)`,
			`(?:diese )?domain (?:\S+ )?(?:steht zum verkauf|kaufen|geparkt)`),
		sentence: anyOf(`(?:^|[,:–-] )(?:this|the) domain(?: name)?(?: \S+)? `+
			`(?:is|may be|has been|has) `+
			`(?:for sale|parked|expired|available for (?:sale|purchase))`, `buy this domain`,
			`\S\.[a-z]+ (?:is|may be) for sale`, `parked (?:free|by|courtesy)`,
			`domena(?: \S+)? (?:je|byla) (?:\S+ )?`+
				`(?:na prodej|zaparkovana|k prodeji|zaregistrovana|registrovana|expirovana)`,
			`(?:koupit|kupte si) tuto domenu`, `platnost (?:teto )?domeny[^¶]{0,40} vyprsela`,
			`domain(?: \S+)? (?:steht zum verkauf|ist (?:zu verkaufen|geparkt)|`+
				`wurde[^.¶]{0,30} (?:geparkt|registriert))`,
			`diese domain (?:kaufen|konnen sie (?:kaufen|erwerben))`),
		code: anyOf(`sedoparking\.com`, `parkingcrew\.net`, `bodis\.com`, `parking-lander`),
	},
	{
		kind: NotFound, longest: 500,
		heading: wholly(`(?:(?:http )?(?:error|chyba|fehler) )?404(?: (?:error|chyba|fehler))?`,
			`(?:(?:error )?404\W+)?(?:(?:that |this |the )?(?:page|file) )?`+gone, `nothing found`,
			`(?:tady|zde) nic neni`,
			`(?:(?:chyba )?404\W+)?(?:(?:tato |pozadovana )?stranka )?`+
				`(?:nenalezen[ao]|nebyla nalezena|neexistuje)`,
			`(?:(?:fehler )?404\W+)?(?:(?:die )?seite )?(?:wurde )?nicht gefunden`),
		sentence: anyOf(
			`(?:page|url|document) (?:you (?:requested|(?:are|were) looking for|asked for)|`+
				`you.re looking for) `+gone,
			`(?:the requested|this|that) (?:page|url)(?: \S+)? `+gone,
			`we (?:can.t|cannot|could ?n.t|could not) find (?:the|that|this) page`,
			`(?:pozadovana|hledana|tato) stranka (?:\S+ )?(?:nebyla nalezena|neexistuje|nenalezena)`,
			`stranka, kterou hledate, [^.¶]{0,30}(?:neexistuje|nalezena|presunuta|smazana|odstranena)`,
			`stranku se (?:\S+ )?nepodarilo (?:najit|nalezt)`,
			`(?:angeforderte|gesuchte|gewunschte|diese) seite [^.¶]{0,30}`+
				`(?:nicht gefunden|nicht mehr (?:verfugbar|vorhanden)|existiert (?:leider )?nicht)`),
	},
	{
		kind: ErrorPage, longest: 400,
		heading: wholly(`error establishing a database connection`, `database error`,
			`(?:5\d\d\W+)?(?:internal server error|service (?:temporarily )?unavailable|bad gateway)`,
			`(?:site )?(?:under|down for) maintenance`, `chyba (?:serveru|databaze)`,
			`chyba pri navazovani (?:databazoveho )?spojeni.*`, `probiha udrzba(?: webu)?`,
			`fehler beim aufbau einer datenbankverbindung`, `interner serverfehler`, `wartungsarbeiten`),
		sentence: anyOf(`^(?:php )?(?:fatal|parse) error ?: `, `unavailable for scheduled maintenance`,
			`there has been a critical error on (?:this|your) website`),
	},
}

var (
	loginHeading = wholly(`(?:please |members? )?(?:log|sign) ?in(?: required)?`, `members only`,
		`prihlaseni(?: uzivatele)?`, `prihlasit(?: se)?`, `prihlaste se`, `anmeld(?:en|ung)`,
		`einloggen`)
	loginSentence = anyOf(
		`(?:log|sign) ?in to (?:continue|view|see|read|access)`,
		`(?:must|need to) (?:be )?(?:log|sign)(?:ged|ed)? ?in`,
		`pro (?:pokracovani|zobrazeni|pristup)[^.¶]{0,40} (?:prihlas)`, `(?:pouze|jen) pro prihlasene`,
		`melden sie sich an, um`, `nur fur angemeldete`)
	loginTopic = anyOf(
		`log ?in|sign ?(?:in|up)|regist|passw|forgot|prihlas|hesl|anmeld|konto|account|ucet`)

	consentTopic = anyOf(`cookie|consent|privacy|gdpr|tracking|partner|personal|advert|agree|accept`,
		`subscri|souhlas|soukrom|osobn|reklam|predplat`,
		`daten|einwillig|zustimm|akzeptier|werb(?:ung|e)|\babo\b`)
	legalTopic = anyOf(consentTopic.String(), `terms|imprint|impressum|agb|`+
		`podmink|settings|nastaven|einstellung`)
	consentButton = anyOf(`^(?:i |yes,? |ano,? |ja,? |alle?s? (?:cookies )?|vse |ich )?` +
		`(?:accept|agree|allow|consent|souhlasi|prij[mi]|povolit|akzeptier|zustimm|` +
		`stimme|einverstanden)`)

	needsScripts = anyOf(
		`(?:enable|requires?|need|zapnete|povolte|vyzaduje|aktivieren sie|`+
			`benotigt)[^.¶]{0,30}javascript`,
		`javascript[^.¶]{0,30}(?:required|enabled|aktivier|zapnut|povolen)`)
	quoted = regexp.MustCompile(`"[^"¶]{1,120}"|[“„«»‘][^“”«»’¶]{1,120}[”“«»’]`)
)
