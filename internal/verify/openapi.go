package verify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/openapi"
	"docsite/internal/source"
)

// compareOpenAPI holds the operations, statuses and codes of a service's documents against the catalog.
func (v *verifier) compareOpenAPI(files []source.File) {
	var operations []*declared.Endpoint
	complete := len(files) > 0
	for _, file := range files {
		api := v.readOpenAPI(file)
		if api == nil {
			complete = false
			continue
		}
		operations = append(operations, api.Endpoints...)
		for _, response := range api.Reusable {
			v.compareResponse(sender{surface: catalog.REST}, response, map[*declared.Failure]bool{})
		}
	}
	if !complete {
		return
	}
	find := v.operationFinder(operations)
	v.summary.Operations = v.compareEndpoints(catalog.REST, "the OpenAPI document", operations, find)
	settled := map[*declared.Failure]bool{}
	for _, operation := range operations {
		from := sender{catalog.REST, operation.Name, find(operation)}
		if from.endpoint != nil {
			from = senderOf(from.endpoint)
			v.compareOperation(from, operation)
		}
		for _, response := range operation.Responses {
			v.compareResponse(from, response, settled)
		}
	}
}

func (v *verifier) readOpenAPI(file source.File) *declared.API {
	place := v.codePlace(catalog.REST)
	api, findings := openapi.Read(file, declared.Options{Expected: place})
	for _, f := range findings {
		if f.Rule == declared.Ambiguous {
			f = f.WithFix("give the catalog's envelope a body with $code in the right one of these places")
		}
		v.report(f)
	}
	if api == nil || api.CodeAt == nil || place == nil || slices.Equal(api.CodeAt, place) {
		return api
	}
	responses := api.Responses()
	for _, response := range responses {
		for _, failure := range response.Failures {
			if e, _ := v.reader.Named(failure.Code); e != nil {
				v.report(wrongEnvelope.At(failure.Node.Pos, "the document has codes at %s, and the catalog's envelope has them at %s", api.CodeAt, place))
				return api
			}
		}
	}
	// No value there is a code of the catalog's, so the place was a wrong guess.
	v.report(notCompared.At(diag.Pos{File: file.Name}, "the document states no codes at %s, so only operations and statuses were compared", place).
		WithFix("if its codes are those at %s, correct the catalog's envelope", api.CodeAt))
	for _, response := range responses {
		response.Failures, response.Closed = nil, false
	}
	return api
}

// operationFinder matches operations by id, and else by route: a catalog names those that have no id itself.
func (v *verifier) operationFinder(operations []*declared.Endpoint) func(*declared.Endpoint) *catalog.Endpoint {
	named, byRoute := map[string]bool{}, map[string]*catalog.Endpoint{}
	for _, operation := range operations {
		named[operation.Name] = true
	}
	for _, p := range v.catalog.Operations {
		if !named[p.Name] && p.Path != "" {
			byRoute[routeKey(p.Method, p.Path)] = p
		}
	}
	return func(operation *declared.Endpoint) *catalog.Endpoint {
		return cmp.Or(v.catalog.Operation(operation.Name), byRoute[routeKey(operation.Method, operation.Path)])
	}
}

// compareResponse looks for the document's codes in the catalog. settled holds the failures whose
// code has been looked up, since hundreds of responses may share one list.
func (v *verifier) compareResponse(from sender, response *declared.Response, settled map[*declared.Failure]bool) {
	for _, failure := range response.Failures {
		// A list that every status has says which codes exist, not who sends them.
		isOwn := !response.Shared || failure.InResponseExample(response)
		if !settled[failure] {
			settled[failure] = true
			declarer := from
			if !isOwn {
				declarer = sender{surface: catalog.REST}
			}
			v.known(declarer, failure.Code, failure.Node.Pos)
		} else if !isOwn {
			continue
		}
		e, _ := v.reader.Named(failure.Code)
		if e == nil {
			continue
		}
		if isOwn {
			v.checkListed(from, e, response.Pos)
		} else {
			v.learn(e, declaredAlike)
		}
		if status, documented := response.StatusOf(failure), statusesOf(from.endpoint, e); status != 0 && !allows(documented, strconv.Itoa(status)) {
			v.report(wrongStatus.At(response.Pos, "%s declares %q with the status %d, and the catalog says %s", from, e.Code, status, spellStatuses(documented)).
				About(from.about(e.Code)))
		}
	}
}

// compareOperation looks for the catalog's route, statuses and codes in the document, and for the document's statuses in the catalog.
func (v *verifier) compareOperation(from sender, operation *declared.Endpoint) {
	p := from.endpoint
	documentedRoute := routeKey("", cmp.Or(p.Path, operation.Path))
	// A document may keep a base path such as /v1 among its servers.
	if p.Method != "" && !strings.EqualFold(p.Method, operation.Method) || !strings.HasSuffix(documentedRoute, strings.TrimPrefix(routeKey("", operation.Path), "* ")) {
		v.report(wrongRoute.At(p.At("path"), "%s is %s in the catalog, and %s %s in the OpenAPI document", from, p.Route(), operation.Method, operation.Path).About(p.Subject()))
	}
	explained, everyStatusStated := map[int]bool{}, true
	codes := v.catalog.Codes(p)
	for _, send := range p.Internal {
		codes = append(codes, send.Entry)
	}
	for _, e := range slices.Concat(codes, v.sentByAny) {
		for _, status := range statusesOf(p, e) {
			explained[status] = true
		}
		everyStatusStated = everyStatusStated && (len(statusesOf(p, e)) > 0 || e.Lane != catalog.LaneResult)
	}
	for _, e := range v.catalog.Codes(p) {
		if e.Lane == catalog.LaneResult || e.Lane == catalog.LaneHTTP {
			v.findInDocument(from, operation, e)
		}
	}
	for _, response := range operation.Responses {
		if status := response.ExactStatus(); status != 0 && !explained[status] && everyStatusStated && len(response.Failures) == 0 {
			v.report(undocumentedStatus.At(response.Pos, "%s declares the status %d without a code, and the catalog gives it none with that status", from, status).About(p.Subject()))
		}
	}
}

func (v *verifier) findInDocument(from sender, operation *declared.Endpoint, e *catalog.Entry) {
	p, statuses := from.endpoint, statusesOf(from.endpoint, e)
	if slices.ContainsFunc(statuses, func(status int) bool { return status < 400 }) {
		return // the document's reader keeps only the failing statuses
	}
	responses := operation.Responses
	if len(statuses) > 0 {
		responses = nil
		for _, status := range statuses {
			if response := responseFor(operation, status); response != nil {
				responses = append(responses, response)
			}
		}
	}
	declares := func(response *declared.Response) bool { return v.declaredIn(response)[e] }
	isOpen := func(response *declared.Response) bool { return !response.Closed }
	switch {
	case slices.ContainsFunc(operation.Responses, declares):
		// Under another status, it is reported from the document's side.
	case len(responses) == 0 && len(statuses) > 0 && !e.CommonOn(catalog.REST):
		v.report(undeclaredStatus.At(listingPos(p, e), "%s sends %q with the status %s, and the OpenAPI document has no such response", from, e.Code, spellStatuses(statuses)).
			About(from.about(e.Code)))
	case len(responses) > 0 && !slices.ContainsFunc(responses, isOpen) && e.Lane == catalog.LaneResult:
		v.report(undeclaredCode.At(listingPos(p, e), "the catalog lists %q for %s, and the OpenAPI document's schema does not allow it", e.Code, from).About(from.about(e.Code)))
	}
}

// failureList identifies a list of failures that responses share.
type failureList struct {
	first  **declared.Failure
	length int
}

func (v *verifier) declaredIn(response *declared.Response) map[*catalog.Entry]bool {
	if len(response.Failures) == 0 {
		return nil
	}
	key := failureList{&response.Failures[0], len(response.Failures)}
	if v.lists[key] == nil {
		v.lists[key] = map[*catalog.Entry]bool{}
		for _, failure := range response.Failures {
			e, _ := v.reader.Named(failure.Code)
			v.lists[key][e] = true
		}
	}
	return v.lists[key]
}

// responseFor returns the response that covers a status: an exact one, else its range, else the default.
func responseFor(operation *declared.Endpoint, status int) *declared.Response {
	exact := strconv.Itoa(status)
	for _, name := range []string{exact, exact[:1] + "XX", "default"} {
		if i := slices.IndexFunc(operation.Responses, func(r *declared.Response) bool { return r.Status == name }); i >= 0 {
			return operation.Responses[i]
		}
	}
	return nil
}
