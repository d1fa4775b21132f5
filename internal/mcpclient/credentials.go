package mcpclient

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"docsite/internal/envelope"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

// Credentials are headers whose values come from the environment. The zero value has none.
type Credentials struct{ header http.Header }

// Bearer returns the credentials that send a token.
func Bearer(token string) Credentials {
	return Credentials{http.Header{"Authorization": {"Bearer " + token}}}
}

// FromEnvironment reads a bearer token from the variable named, unless that is "", and a header for
// each "Header=VARIABLE". Its errors repeat no name that may be a credential typed in a name's place.
func FromEnvironment(tokenVariable string, headerVariables []string) (Credentials, error) {
	credentials := Credentials{http.Header{}}
	if tokenVariable != "" {
		token, err := lookUp(tokenVariable)
		if err != nil {
			return Credentials{}, err
		}
		credentials = Bearer(strings.TrimPrefix(token, "Bearer "))
	}
	for _, pair := range headerVariables {
		name, variable, found := strings.Cut(pair, "=")
		if !found || !httpguts.ValidHeaderFieldName(name) {
			return Credentials{}, errors.New("name a header and an environment variable, such as X-Api-Key=ACME_KEY")
		}
		value, err := lookUp(variable)
		if err != nil {
			return Credentials{}, err
		}
		credentials.header.Set(name, value)
	}
	return credentials, nil
}

func lookUp(variable string) (string, error) {
	value := strings.TrimSpace(os.Getenv(variable))
	switch {
	case value == "" && (strings.Trim(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") != "" || secret.FindNamed("token", variable) != ""):
		return "", errors.New("no environment variable has that name: give the variable's name, such as ACME_TOKEN, not its value")
	case value == "":
		return "", fmt.Errorf("the environment variable %s is empty or not set", variable)
	case !httpguts.ValidHeaderFieldValue(value):
		return "", fmt.Errorf("the environment variable %s holds a character that no header can", variable)
	}
	return value, nil
}

// IsZero reports whether there are none.
func (c Credentials) IsZero() bool { return len(c.header) == 0 }

// AddTo puts the credentials in the header of a request.
func (c Credentials) AddTo(header http.Header) {
	for name, values := range c.header {
		header[name] = values
	}
}

// Mask hides known credentials by their value, which package secret cannot do by their shape.
type Mask struct {
	values []string        // longest first, since one credential may hold another
	inData map[string]bool // the values that no name or sentence holds by chance
}

// The shortest values that are masked. A shorter one would match by chance, and change codes and names.
const (
	shortestInText = 4
	shortestInData = 8
)

// NewMask hides the credentials, and those that a command inherits: the values of variables named like ACME_TOKEN.
func NewMask(credentials ...Credentials) *Mask {
	m := &Mask{inData: map[string]bool{}}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		isNamed := func(suffix string) bool { return strings.HasSuffix(strings.ToUpper(name), suffix) }
		if value = strings.TrimSpace(value); len(value) >= shortestInData &&
			slices.ContainsFunc([]string{"TOKEN", "SECRET", "_KEY", "APIKEY", "PASSWORD", "_PASS", "_PAT"}, isNamed) {
			// A test database's password is often a word, such as "postgres", that a tool's name holds too.
			isWord := strings.Trim(strings.ToLower(value), "abcdefghijklmnopqrstuvwxyz_-") == "" && secret.Conceal(value) == value
			m.add(value, !isWord)
		}
	}
	for _, c := range credentials {
		m.Add(c)
	}
	return m
}

// MaskOfRequest hides what looks like a credential in the headers of a recorded request.
func MaskOfRequest(header http.Header) *Mask {
	m := &Mask{inData: map[string]bool{}}
	for name, values := range header {
		if secret.FindNamed(name, values[0]) != "" {
			m.Add(Credentials{http.Header{name: values}})
		}
	}
	return m
}

// Add hides further credentials.
func (m *Mask) Add(credentials Credentials) {
	for name, values := range credentials.header {
		value := values[0]
		if _, afterScheme, hasScheme := strings.Cut(value, " "); hasScheme && name == "Authorization" {
			value = afterScheme
		}
		m.add(value, len(value) >= shortestInData)
	}
}

func (m *Mask) add(value string, inData bool) {
	if len(value) < shortestInText {
		return
	}
	for _, spelling := range []string{value, url.QueryEscape(value)} {
		if !slices.Contains(m.values, spelling) {
			m.values = append(m.values, spelling)
		}
		m.inData[spelling] = m.inData[spelling] || inData
	}
	slices.SortStableFunc(m.values, func(a, b string) int { return len(b) - len(a) })
}

func (m *Mask) replace(text string, isData bool) string {
	for _, value := range m.values {
		if !isData || m.inData[value] {
			text = strings.ReplaceAll(text, value, "[redacted]")
		}
	}
	return text
}

// Text masks a text that is about to be shown.
func (m *Mask) Text(text string) string { return secret.Redact(m.replace(text, false)) }

// Error masks the text of an error, unless it is nil.
func (m *Mask) Error(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(m.Text(err.Error()))
}

// Reply masks an answer that has just been parsed, in place.
func (m *Mask) Reply(answer envelope.Answer) Reply {
	reply := Reply{Answer: answer}
	hide := func(text *string) {
		if masked := m.replace(*text, true); masked != *text {
			*text, reply.Echoed = masked, true
		}
	}
	answer.Body.Walk(func(n *tree.Node) {
		if n.Is(tree.String) {
			hide(&n.Text)
		}
		for i := range n.Members {
			hide(&n.Members[i].Name)
		}
	})
	challenges := answer.Header.Values("WWW-Authenticate")
	for i := range challenges {
		hide(&challenges[i])
	}
	return reply
}
