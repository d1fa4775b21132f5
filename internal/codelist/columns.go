package codelist

import (
	"math"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"docsite/internal/declared"
	"docsite/internal/tree"
)

// The keys of the columns that are more than a text to copy. Each other key is one of the catalog's.
const (
	Code       = "code"
	Status     = "status"
	Message    = "message"
	Meaning    = "meaning"
	Title      = "title"
	Retry      = "retry"
	Group      = "group"
	Operation  = "operation"
	Tool       = "tool"
	Method     = "method"
	Path       = "path"
	Common     = "common"
	Deprecated = "deprecated"
)

// Column is one thing that a list can say.
type Column struct {
	Key     string
	Holds   string // for the help of its flag; "" for a column that is only known by its name
	IsProse bool   // Markdown, which keeps its markup

	names declared.Words
	words declared.Words    // any longer name that has one of these will do
	fits  func(string) bool // most cells must pass it
}

const (
	// codeNames say that a column holds the code that goes on the wire.
	codeNames declared.Words = "errorcode errcode apierrorcode apicode code errorcodes codes subcode errorsubcode reasoncode faultcode " +
		"errno errornumber errorno errorid errorkey resultcode returncode responsecode " +
		"fehlercode codeerreur codederreur código codigo códigodeerror códigodeerro codice codiceerrore foutcode kod код кодошибки " +
		"エラーコード コード 错误码 錯誤碼 错误代码 오류코드 에러코드"
	// labelNames hold the code in a list that has no column of codeNames.
	labelNames declared.Words = "error errors errorname identifier slug key constant symbol enum reason name errortype type typeuri " +
		"problemtype exception id value number fehler erreur"
)

// Columns lists what a list can say, in the order in which columns are given out.
var Columns = []Column{
	{Key: Code, Holds: "the code", names: codeNames + " " + labelNames},
	{Key: Status, Holds: "the HTTP status", fits: isStatus, words: "http status",
		names: declared.StatusNames + " httpstatuses statuses statuscodes httpresponsecode httpresponse httperrorcode statut estado code codes ステータス 状态码"},
	{Key: Message, Holds: "the sentence that is sent", words: "message msg",
		names: "message errormessage msg errmsg errormsg defaultmessage messagetemplate " +
			"template usermessage examplemessage messages detail text errortext meldung fehlermeldung nachricht mensaje mensagem messaggio " +
			"メッセージ エラーメッセージ 错误信息 错误消息 메시지 сообщение"},
	{Key: Meaning, Holds: "what the failure means", IsProse: true, words: "description meaning means explanation cause when why",
		names: "meaning description errordescription desc explanation " +
			"longdescription whatitmeans definition cause causes possiblecause possiblecauses details when why reason doc notes note comment " +
			"beschreibung bedeutung descripción descrição descrizione signification 説明 内容 描述 说明 错误描述 含义 설명 описание"},
	{Key: "action", Holds: "what to do about it", IsProse: true, words: "action fix resolution resolve solution remediation recovery handling",
		names: "action resolution solution fix howtofix howtoresolve whattodo remedy remediation " +
			"recommendedaction suggestedaction useraction correctiveaction suggestedfix possiblesolution nextsteps recommendation suggestion " +
			"troubleshooting hint help lösung solución 対処 対処方法 解决方案"},
	{Key: Title, Holds: "a short title", names: "title errortitle summary shortdescription label name errorname phrase reasonphrase " +
		"titel titre título nom nombre constant symbol error key"},
	{Key: Group, Holds: "the heading to list the code under", names: "group category errorcategory section area module domain component " +
		"class family kategorie gruppe catégorie categoría categoria 模块 分类"},
	{Key: Retry, Holds: "whether to retry", words: "retry retryable", names: "retry retryable retriable isretryable canretry shouldretry retryclass"},
	{Key: Method, names: "httpmethod method verb httpverb", fits: isMethod},
	{Key: Path, names: "path route endpoint", fits: func(cell string) bool { return strings.HasPrefix(cell, "/") }},
	{Key: Operation, Holds: "the operations that send the code", names: "operation operationid operations endpoint endpoints method methods rpc route routes"},
	{Key: Tool, Holds: "the tools that send the code", names: "tool toolname tools mcptool mcptools"},
	{Key: "lane", names: "lane"},
	{Key: "rpc_code", names: "rpccode jsonrpccode"},
	{Key: "state", names: "state"},
	{Key: "next_action", names: "nextaction", fits: declared.LooksLikeCode},
	{Key: Common, names: "common"},
	{Key: "since", names: "since addedin introducedin"},
	{Key: Deprecated, names: "deprecated deprecatedin deprecatedsince"},
}

func column(key string) *Column {
	return &Columns[slices.IndexFunc(Columns, func(c Column) bool { return c.Key == key })]
}

// rank is Words.Rank for a header that may have a remark in brackets, or be the path to a nested key.
func rank(names declared.Words, header string) int {
	if strings.HasPrefix(header, "(") {
		return 0
	}
	const afterEveryName = 1 << 16
	if found := names.Rank(header); found > 0 {
		return found
	}
	short := header[strings.LastIndex(header, ".")+1:]
	if end := strings.IndexAny(short, "([/"); end > 0 {
		short = short[:end]
	}
	if found := names.Rank(short); found > 0 {
		return afterEveryName + found
	}
	return 0
}

func (r *reader) isColumnName(cell string) bool {
	const longest = 60
	if cell == "" || len(cell) > longest {
		return false
	}
	if r.names == nil {
		r.names = map[string]bool{}
		for _, c := range Columns {
			for name := range strings.FieldsSeq(string(c.names)) {
				r.names[name] = true
			}
		}
		for _, name := range r.options.Columns {
			r.names[declared.Plain(name)] = !unicode.IsDigit([]rune(name + " ")[0])
		}
	}
	short, _, _ := strings.Cut(cell, "(")
	return r.names[declared.Plain(short)] && declared.Plain(short) != ""
}

var numberRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d (to|through|[-–—]) \d{3}\b`) })

// Statuses returns the HTTP statuses in a cell such as "400, 403" or "404 Not Found". A range names none.
func Statuses(cell string) []int {
	var statuses []int
	for i, word := range strings.FieldsFunc(width.Fold.String(cell), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/|():[]", r) }) {
		// A spreadsheet may write 404 as 404.0 or 4.04E+02.
		if number, err := strconv.ParseFloat(word, 64); tree.IsNumber(word) && err == nil && number >= 200 && number <= 599 && number == math.Floor(number) &&
			(word == strconv.Itoa(int(number)) || strings.Contains(word, ".")) {
			statuses = append(statuses, int(number))
		} else if i > 1 && statuses == nil {
			break
		}
	}
	if len(statuses) > 1 && numberRange().MatchString(cell) {
		return nil
	}
	return statuses
}

func isStatus(cell string) bool {
	const longest = 60
	return len(cell) <= longest && Statuses(cell) != nil
}

// isKnownStatus tells an HTTP status from an API's own three-digit code.
func isKnownStatus(cell string) bool {
	statuses := Statuses(cell)
	return statuses != nil && (http.StatusText(statuses[0]) != "" || statuses[0] == 420)
}

func isKnownFailure(cell string) bool { return isKnownStatus(cell) && Statuses(cell)[0] >= 400 }

func isMethod(cell string) bool {
	return declared.Words("get put post delete options head patch trace query").Has(cell)
}
