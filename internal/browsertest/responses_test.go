package browsertest_test

import (
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// response returns the code's example with another sentence, and the codes that can send just that.
func (a *asker) response(e *catalog.Entry, surface catalog.Surface, sentence string) (*envelope.Example, []string) {
	if !slices.Contains(e.Surfaces, surface) {
		return nil, nil
	}
	example := envelope.For(a.catalog, e, surface, &catalog.Send{Message: sentence})
	switch {
	case example == nil:
		return nil, nil
	case e.Lane == catalog.LaneProtocol:
		return example, a.codesWhere(func(other *catalog.Entry) bool { return sameNumber(e, other) && other.Message == e.Message })
	case example.Body == nil:
		return example, a.codesWhere(func(other *catalog.Entry) bool {
			return other.Lane == e.Lane && other.Status() == e.Status() && envelope.ChallengeError(other) == envelope.ChallengeError(e)
		})
	}
	return example, only(e)
}

func (a *asker) anyBody(e *catalog.Entry, sentence string) (*tree.Node, []string) {
	if len(e.Surfaces) == 0 {
		return nil, nil
	}
	example, right := a.response(e, pick(a, e.Surfaces...), sentence)
	if example == nil {
		return nil, nil
	}
	return example.Body, right
}

func (a *asker) json(body *tree.Node) string { return pick(a, body.JSON, body.Indented)() }

func (a *asker) toolResult(e *catalog.Entry) (string, []string) {
	example, right := a.response(e, catalog.MCP, a.filled(e))
	if example == nil || example.IsHTTP || e.Lane == catalog.LaneProtocol {
		return "", nil
	}
	return a.json(example.Body), right
}

func (a *asker) rpcResponse(e *catalog.Entry) (string, []string) {
	example, right := a.response(e, catalog.MCP, a.filled(e))
	if example == nil || example.IsHTTP {
		return "", nil
	}
	body := example.Body
	if e.Lane != catalog.LaneProtocol {
		body = tree.NewMap().With("jsonrpc", tree.NewString("2.0")).With("id", tree.NewInt(a.IntN(2000))).With("result", body)
	}
	return pick(a, a.json(body), "event: message\ndata: "+body.JSON()), right
}

func (a *asker) restBody(e *catalog.Entry) (string, []string) {
	example, right := a.response(e, catalog.REST, a.filled(e))
	if example == nil || example.Body == nil {
		return "", nil
	}
	return a.json(example.Body), right
}

func (a *asker) curl(e *catalog.Entry) (string, []string) {
	for _, surface := range catalog.Surfaces {
		if example, right := a.response(e, surface, a.filled(e)); example != nil && example.IsHTTP {
			return curl(example), right
		}
	}
	return "", nil
}

func (a *asker) challenge(e *catalog.Entry) (string, []string) {
	for _, header := range e.Headers {
		if strings.EqualFold(header.Name, "WWW-Authenticate") {
			return pick(a, "WWW-Authenticate: ", "< www-authenticate: ", "") + header.Text, a.codesWhere(func(other *catalog.Entry) bool {
				return other.Lane == e.Lane && envelope.ChallengeError(other) == envelope.ChallengeError(e)
			})
		}
	}
	return "", nil
}

func printed(show func(body *tree.Node) string) func(*asker, *catalog.Entry) (string, []string) {
	return func(a *asker, e *catalog.Entry) (string, []string) {
		body, right := a.anyBody(e, a.filled(e))
		if body == nil {
			return "", nil
		}
		return show(body), right
	}
}

// cut ends a logged body anywhere after the first thing that tells its code, or late inside the code.
func (a *asker) cut(e *catalog.Entry) (string, []string) {
	sentence := a.filled(e)
	body, right := a.anyBody(e, sentence)
	if body == nil {
		return "", nil
	}
	text := pick(a, body.JSON(), quoted(body.JSON()))
	code, said := strings.Index(text, e.Code), -1
	if len(wordsOf(e.Message)) > 2 {
		said = strings.Index(text, sentence)
	}
	var least int
	switch {
	case said >= 0 && (code < 0 || said < code):
		least = said + len(sentence)
	case code >= 0:
		least = code + len(e.Code)*3/4
	default:
		return "", nil
	}
	end := least + a.IntN(len(text)-least)
	switch {
	case code < 0 || end <= code:
		right = a.saying(e, sentence)
	case end <= code+len(e.Code):
		right = a.codesWhere(func(other *catalog.Entry) bool { return strings.HasPrefix(other.Code, text[code:end]) })
	}
	return "10:00:01 ERROR upstream answered " + strings.ToValidUTF8(text[:end], "") + pick(a, "", "...", "… [truncated]"), right
}

// decoy names another code before the body and inside its sentence.
func (a *asker) decoy(e *catalog.Entry) (string, []string) {
	other := pick(a, a.catalog.Errors...)
	body, right := a.anyBody(e, "This is not "+other.Code+". "+a.filled(other))
	if body == nil || e.Lane == catalog.LaneProtocol {
		return "", nil
	}
	return "retry after error " + other.Code + " gave " + body.JSON(), right
}

// unknown sends a code's own body with a code that is one character longer.
func (a *asker) unknown(e *catalog.Entry) (string, []string) {
	stranger := *e
	stranger.Code += pick(a, "7", "9")
	stranger.Slug += "7"
	body, _ := a.anyBody(&stranger, a.filled(e))
	if body == nil || a.catalog.Entry(stranger.Code) != nil || !strings.Contains(body.JSON(), stranger.Code) {
		return "", nil
	}
	return pick(a, body.JSON(), python.print(body), "reply="+quoted(body.JSON())), nil
}
