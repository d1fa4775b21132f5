package verify

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"docsite/internal/envelope"
	"docsite/internal/source"
)

// harEntry is what matters of one exchange in a HAR file.
type harEntry struct {
	Request struct {
		Method   string     `json:"method"`
		URL      string     `json:"url"`
		Headers  harHeaders `json:"headers"`
		PostData struct {
			Text string `json:"text"`
		} `json:"postData"`
	} `json:"request"`
	Response harResponse `json:"response"`
}

type harResponse struct {
	Status   float64    `json:"status"`
	Headers  harHeaders `json:"headers"`
	BodySize float64    `json:"bodySize"`
	Content  struct {
		Size     float64 `json:"size"`
		MimeType string  `json:"mimeType"`
		Text     *string `json:"text"`
		Encoding string  `json:"encoding"`
	} `json:"content"`
}

type harHeaders []struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (h harHeaders) header() http.Header {
	header := make(http.Header, len(h))
	for _, pair := range h {
		header.Add(pair.Name, pair.Value)
	}
	return header
}

var (
	errNotHAR        = errors.New("it has no list at log.entries")
	errEntryTooLarge = errors.New("one entry is larger than 64 MiB")
	lenient          = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
)

func (r *recording) readHAR(text io.Reader) error {
	lines := &lineCounter{Reader: text, line: 1}
	decoder := jsontext.NewDecoder(lines, lenient)
	err := enter(decoder, "log", "entries")
	for err == nil && decoder.PeekKind() != ']' {
		var value jsontext.Value
		if value, err = decoder.ReadValue(); err == nil {
			r.pos.Line = lines.at(decoder.InputOffset() - int64(len(value)))
			r.readEntry(value)
		}
	}
	if err == nil || lines.failure != nil {
		return lines.failure
	}
	offset := decoder.InputOffset()
	if mistake, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = mistake.ByteOffset, mistake.Err
	}
	r.pos.Line = lines.at(offset)
	r.refuseHAR("the HAR file cannot be read from here on: %v", err)
	return nil
}

func (r *recording) refuseHAR(format string, args ...any) {
	r.report(brokenRecord.At(r.pos, format, args...).WithFix("export the recording again"))
}

// enter moves the decoder into the list under the names.
func enter(decoder *jsontext.Decoder, names ...string) error {
	opening, err := decoder.ReadToken()
	if len(names) == 0 && opening.Kind() == '[' {
		return nil
	}
	for isObject := opening.Kind() == '{'; err == nil && isObject && len(names) > 0 && decoder.PeekKind() != '}'; {
		var name jsontext.Token
		if name, err = decoder.ReadToken(); err == nil && name.String() == names[0] {
			return enter(decoder, names[1:]...)
		} else if err == nil {
			err = decoder.SkipValue()
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return errNotHAR
	}
	return err
}

func (r *recording) readEntry(value jsontext.Value) {
	var entry harEntry
	err := json.Unmarshal(value, &entry, lenient)
	if mistake, ok := errors.AsType[*json.SemanticError](err); ok {
		r.refuseHAR("the value at %q in this entry is not of the type that HAR gives it", mistake.JSONPointer)
		return
	} else if entry.Request.URL == "" {
		r.refuseHAR("this entry has no request with a url")
		return
	}
	request, response := entry.Request, &entry.Response
	switch body, err := response.body(); {
	case response.Status <= 0: // the request was cancelled or blocked
	case err != nil:
		r.refuseHAR("the response's content cannot be decoded: %v", err)
	case response.Status >= http.StatusBadRequest && request.Method != http.MethodHead && response.lostBody():
		r.summary.Exchanges++
		r.report(notCompared.At(r.pos, "a failure was recorded without its body").WithFix("export the HAR file with content"))
	default:
		r.judgeRequest(&recordedRequest{request.Method, request.URL, request.Headers.header(), rpcMessage(request.PostData.Text)},
			envelope.NewAnswer(int(response.Status), response.Headers.header(), body))
	}
}

// lostBody tells a body that the recorder left out from an empty one. Each browser shows that in its own way.
func (r *harResponse) lostBody() bool {
	if r.Content.Text != nil {
		return *r.Content.Text == "" && r.Content.Size > 0
	}
	length, err := strconv.Atoi(r.Headers.header().Get("Content-Length"))
	return r.Content.Size > 0 || length > 0 || err != nil && (r.BodySize > 0 || strings.Contains(r.Content.MimeType, "json"))
}

func (r *harResponse) body() ([]byte, error) {
	if r.Content.Text == nil || r.Status < http.StatusBadRequest && isAsset(r.Content.MimeType) {
		return nil, nil
	}
	if r.Content.Encoding != "base64" {
		return []byte(*r.Content.Text), nil
	}
	body, err := base64.StdEncoding.DecodeString(*r.Content.Text)
	if err != nil || !bytes.HasPrefix(body, []byte(gzipMark)) {
		return body, err
	}
	// Some proxies save a body as it travelled.
	unpacked, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(http.MaxBytesReader(nil, unpacked, maxLine))
}

// isAsset reports whether a media type is one in which no API answers.
func isAsset(mediaType string) bool {
	return mediaType != "" && !strings.Contains(mediaType, "json") && !strings.Contains(mediaType, "event-stream") && !strings.HasPrefix(mediaType, "text/plain")
}

// lineCounter tells the line of an offset in what has been read through it. Offsets must rise.
type lineCounter struct {
	io.Reader
	read, passed int64
	breaks       []int64 // the offsets of the line breaks after passed
	line         int
	failure      error
}

func (c *lineCounter) Read(buffer []byte) (int, error) {
	if c.read-c.passed > source.MaxSize {
		return 0, errEntryTooLarge
	}
	// The decoder would read as far ahead as its largest entry was long.
	n, err := c.Reader.Read(buffer[:min(len(buffer), 256<<10)])
	for i, b := range buffer[:n] {
		if b == '\n' {
			c.breaks = append(c.breaks, c.read+int64(i))
		}
	}
	if c.read += int64(n); !errors.Is(err, io.EOF) {
		c.failure = err
	}
	return n, err
}

func (c *lineCounter) at(offset int64) int {
	for c.passed = offset; len(c.breaks) > 0 && c.breaks[0] < offset; c.line++ {
		c.breaks = c.breaks[1:]
	}
	return c.line
}
