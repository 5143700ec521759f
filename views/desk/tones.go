package desk

import "github.com/waadmin/waadmin/views/ui"

// tones are the colours of states, by the sections of their texts. Any other state is neutral.
var tones = map[string]map[string]ui.Tone{
	"advice": {
		"yes": ui.Good, "discuss": ui.Warn, "no": ui.Bad, "impossible": ui.Bad,
	},
	"contract_state": {
		"not-started": ui.Info, "in-force": ui.Good, "draft": ui.Warn, "negotiation": ui.Warn,
		"terminated": ui.Bad,
	},
	"ingest_state": {
		"stored": ui.Busy, "taken": ui.Good, "refused": ui.Bad,
	},
	"job_state": {
		"waiting": ui.Info, "running": ui.Busy, "done": ui.Good, "retrying": ui.Warn,
		"failed": ui.Bad,
	},
	"letter_state": {
		"waiting": ui.Info, "sent": ui.Good, "retrying": ui.Warn, "refused": ui.Bad,
		"failed": ui.Bad,
	},
	"level": {
		"embargo": ui.Info, "public": ui.Good, "blocked": ui.Bad, "hidden": ui.Bad,
	},
	"live": {
		"up": ui.Good, "moved": ui.Warn, "gone": ui.Bad,
	},
	"problem_state": {
		"waiting": ui.Info, "solved": ui.Good, "open": ui.Warn,
	},
	"profile_state": {
		"good": ui.Good, "unreachable": ui.Warn, "expired": ui.Bad,
	},
	"record_state": {
		"published": ui.Good, "draft": ui.Warn,
	},
	"row": {
		"new": ui.Good, "rejected": ui.Bad,
	},
	"run_state": {
		"queued": ui.Info, "running": ui.Busy, "cancelling": ui.Busy, "finished": ui.Good,
		"paused": ui.Warn, "failed": ui.Bad,
	},
	"selection": {
		"nominated": ui.Info, "accepted": ui.Good, "rating": ui.Warn,
	},
	"stop": {
		"crawling": ui.Busy, "finished": ui.Good, "document-limit": ui.Warn, "hop-limit": ui.Warn,
		"moved": ui.Warn, "byte-limit": ui.Warn, "time-limit": ui.Warn,
		"run-document-limit": ui.Warn, "run-byte-limit": ui.Warn, "run-time-limit": ui.Warn,
		"unreachable": ui.Bad, "private-address": ui.Bad, "robots": ui.Bad, "seed-error": ui.Bad,
		"failed": ui.Bad, "truncated": ui.Bad,
	},
	"verdict": {
		"pass": ui.Good, "review": ui.Warn, "fail": ui.Bad,
	},
}
