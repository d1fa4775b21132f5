package envelope

import (
	"bytes"
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// Answer is an HTTP answer as it was received.
type Answer struct {
	Status int
	Header http.Header
	Body   *tree.Node // a String when it is not JSON; nil when it is empty
}

// NewAnswer parses the body of an answer. Of an event stream it keeps the JSON-RPC response.
func NewAnswer(status int, header http.Header, body []byte) Answer {
	answer := Answer{Status: status, Header: header}
	body = bytes.TrimSpace(body)
	if len(body) == 0 {
		return answer
	}
	if answer.Body = parseJSON(body); answer.Body == nil {
		answer.Body = cmp.Or(responseInStream(body), tree.NewString(string(body)))
	}
	return answer
}

func responseInStream(stream []byte) *tree.Node {
	var data []byte
	for line := range bytes.Lines(append(slices.Clip(stream), "\n\n"...)) {
		if rest, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			data = append(data, rest...)
		} else if len(bytes.TrimSpace(line)) == 0 {
			if message := parseJSON(data); IsRPCResponse(message) {
				return message
			}
			data = nil
		}
	}
	return nil
}

// IsRPCResponse reports whether a value is a JSON-RPC response.
func IsRPCResponse(value *tree.Node) bool {
	return value.Get("jsonrpc") != nil && (value.Get("result") != nil || value.Get("error").Is(tree.Map))
}

func isSuccess(status int) bool { return 0 < status && status < http.StatusBadRequest }

// HTTP reads an answer of an operation, or of the MCP endpoint with whatever JSON-RPC response is in it.
func (r *Reader) HTTP(surface catalog.Surface, answer Answer) *Reading {
	sent := payload{body: answer.Body}
	early, failed := formKind{catalog.LaneHTTP, surface}, formKind{catalog.LaneResult, catalog.REST}
	turnedAway := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}, answer.Status)
	if surface == catalog.MCP && IsRPCResponse(answer.Body) && !turnedAway {
		reading := r.RPCResponse(answer.Body)
		if isSuccess(answer.Status) || reading.Entry() != nil {
			return reading
		}
		return cmp.Or(r.byHead(answer, nil), reading, &Reading{Lane: catalog.LaneHTTP, Status: answer.Status})
	}
	if isSuccess(answer.Status) {
		return r.inSuccess(surface, answer)
	}
	found := r.best(sent, nil, early, failed, formKind{catalog.LaneAsync, catalog.REST})
	lane := catalog.LaneResult
	if surface == catalog.MCP || found != nil && found.isKnown() && found.entries[0].Lane == catalog.LaneHTTP {
		lane = catalog.LaneHTTP
	}
	if found != nil && found.isOwn() && found.code != "" {
		if answer.Status == 0 {
			lane = found.form.lane
		}
		return found.reading(lane, answer.Status)
	}
	head := r.byHead(answer, found)
	// Gateways word their answers freely, so only a body in the catalog's own shape outweighs the status.
	if head != nil && (found == nil || head.Code != "" && head.Entries != nil || !found.isKnown() && (len(found.departures) > 0 || found.form.lane != lane) ||
		found.isKnown() && slices.Contains(head.Entries, found.entries[0])) {
		return head
	}
	return cmp.Or(found.reading(lane, answer.Status), &Reading{Lane: lane, Status: answer.Status})
}

// inSuccess finds a failure under a successful status: a job that failed later, or an API that always answers 200.
func (r *Reader) inSuccess(surface catalog.Surface, answer Answer) *Reading {
	found := r.best(payload{body: answer.Body}, func(m *match) bool {
		if m.form.lane == catalog.LaneAsync {
			return m.reportsFailure()
		}
		if m.isKnown() && slices.Contains(m.entries[0].Statuses, answer.Status) {
			return true
		}
		meansFine := slices.Contains([]string{"0", "ok", "success"}, strings.ToLower(m.code))
		return m.reportsFailure() || len(m.departures) == 0 && !meansFine && m.code != "" && (m.constants > 0 || r.failsWith2x)
	}, formKind{catalog.LaneAsync, catalog.REST}, formKind{catalog.LaneResult, catalog.REST}, formKind{catalog.LaneHTTP, surface})
	if found == nil {
		return nil
	}
	return found.reading(found.form.lane, answer.Status)
}

// byHead reads lane http from the challenge's error, then from the status. It returns nil when neither tells.
func (r *Reader) byHead(answer Answer, body *match) *Reading {
	challenge, _ := Challenge(answer.Header)
	name := challenge["error"]
	reading := &Reading{Lane: catalog.LaneHTTP, Status: answer.Status, Message: challenge["error_description"]}
	if name != "" {
		reading.Entries = preferring(r.byChallenge[name], func(e *catalog.Entry) bool { return slices.Contains(e.Statuses, answer.Status) })
		if reading.Entries == nil {
			reading.Entries, reading.Former = r.lookUp(name)
		}
	}
	if reading.Entries != nil {
		reading.Code = name
	} else {
		unnamed := func(e *catalog.Entry) bool { return ChallengeError(e) == "" }
		reading.Entries = preferring(r.byStatus[answer.Status], unnamed)
		if name != "" {
			reading.Entries = slices.DeleteFunc(reading.Entries, func(e *catalog.Entry) bool { return !unnamed(e) })
		}
	}
	if len(reading.Entries) == 0 {
		if name == "" {
			return nil
		}
		reading.Code, reading.Entries = name, nil
	}
	if body != nil && body.form.lane == catalog.LaneHTTP {
		reading.Entries = preferring(reading.Entries, func(e *catalog.Entry) bool { return slices.Contains(body.entries, e) })
		reading.Values, reading.Fields = body.values, body.fields()
	}
	return reading
}

func (r *Reader) indexHTTP(e *catalog.Entry) {
	statuses := e.Statuses
	if len(statuses) == 0 {
		statuses = []int{0}
	}
	for _, status := range statuses {
		r.byStatus[status] = append(r.byStatus[status], e)
	}
	name := cmp.Or(ChallengeError(e), e.Code)
	r.byChallenge[name] = append(r.byChallenge[name], e)
}

// DocumentedChallenge returns the parameters of the code's WWW-Authenticate header, if it has one.
func DocumentedChallenge(e *catalog.Entry) map[string]string {
	parameters, _ := Challenge(documentedHeader(e))
	return parameters
}

// DocumentedSchemes returns the schemes that the code's WWW-Authenticate header offers, in lower case.
func DocumentedSchemes(e *catalog.Entry) []string {
	var schemes []string
	value := documentedHeader(e).Get("WWW-Authenticate")
	for _, part := range challengePart().FindAllStringSubmatchIndex(value, -1) {
		before, isParameter := strings.TrimSpace(value[:part[0]]), part[4] >= 0
		if !isParameter && (before == "" || strings.HasSuffix(before, ",")) && unicode.IsLetter(rune(value[part[0]])) {
			schemes = append(schemes, strings.ToLower(value[part[0]:part[1]]))
		}
	}
	return schemes
}

func documentedHeader(e *catalog.Entry) http.Header {
	header := http.Header{}
	for _, pair := range e.Headers {
		header.Add(pair.Name, pair.Text)
	}
	return header
}

// ChallengeError returns the error that a challenge names for the code, or "" where the catalog does not say.
func ChallengeError(e *catalog.Entry) string {
	if name := DocumentedChallenge(e)["error"]; name != "" {
		return name
	}
	if e.Code == "invalid_token" || e.Code == "insufficient_scope" {
		return e.Code
	}
	return ""
}

// challengePart matches a scheme, or a parameter with its quoted or bare value.
var challengePart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([^\s,="]+)(\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,"]*)))?`)
})

// Challenge returns the parameters of the WWW-Authenticate headers under lower-case names, and whether
// one challenge is Bearer. That challenge's parameters win over those of others.
func Challenge(header http.Header) (parameters map[string]string, isBearer bool) {
	for _, value := range header.Values("WWW-Authenticate") {
		inBearer := false
		for _, part := range challengePart().FindAllStringSubmatch(value, -1) {
			name := strings.ToLower(part[1])
			if part[2] == "" {
				inBearer = name == "bearer"
				isBearer = isBearer || inBearer
				continue
			}
			if parameters == nil {
				parameters = map[string]string{}
			}
			if inBearer || parameters[name] == "" {
				parameters[name] = strings.NewReplacer(`\\`, `\`, `\`, "").Replace(part[3]) + part[4]
			}
		}
	}
	return parameters, isBearer
}
