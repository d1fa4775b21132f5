package lint

import (
	"net/http"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

var retryState = &rule{
	Rule: diag.Rule{ID: "retry-state", Severity: diag.Warning,
		Reason: "When nobody knows whether the work started, a retry can do it twice. When it surely did not, a retry is not unsafe.",
		Fix:    "use retry: unsafe and say how to find out, or waive this if the call is idempotent"},
	code: func(p *pass, e *catalog.Entry) {
		switch {
		case slices.Contains(e.States, catalog.StateUnknown) && (e.Retry == catalog.RetryAfterWait || e.Retry == catalog.RetryAfterFix):
			p.report(e.At("retry"), "%q invites a retry (%s) though its state can be unknown, so the work could be done twice", e.Code, e.Retry)
		case e.Retry == catalog.RetryUnsafe && slices.Equal(e.States, []catalog.State{catalog.StateRejected}):
			fix(p.report(e.At("retry"), "%q says that the work may have started (unsafe), and that nothing changed (rejected)", e.Code),
				"use state: unknown, or another retry class")
		}
	},
}

var waitOn400 = &rule{
	Rule: diag.Rule{ID: "wait-on-400", Severity: diag.Warning,
		Reason: "A 400 blames the request, and waiting does not change a request.",
		Fix:    "use retry: after_fix, or a status such as 409, 429 or 503"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Retry == catalog.RetryAfterWait && slices.Contains(e.Statuses, http.StatusBadRequest) {
			p.report(e.At("retry"), "%q is a 400, and tells clients to wait and send the same request", e.Code)
		}
	},
}
