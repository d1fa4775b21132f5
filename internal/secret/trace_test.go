package secret

import "testing"

func TestFindTrace(t *testing.T) {
	for text, language := range map[string]string{
		"  File \"/app/main.py\", line 3, in run":                 "Python",
		"panic: nil map\n\ngoroutine 1 [running]:":                "Go",
		"main.run\n\t/app/main.go:14":                             "Go",
		"\tat com.acme.Brand.<init>(Brand.java:41)":               "Java",
		"at Acme.Brand.Save() in C:\\src\\Brand.cs:line 9":        ".NET",
		"Oops\n   at Acme.Brands.Store.Save(String id)":           ".NET",
		"TypeError: x\n    at async save (file:///app/a.mjs:3:9)": "JavaScript",
		"at /app/a.js:3:9":                                        "JavaScript",
		"app/brand.rb:12:in 'save'":                               "Ruby",
		"#0 /var/www/index.php(12): save()":                       "PHP",
		"thread 'main' panicked at src/main.rs:2:5":               "Rust",
		"Try again at 12:30:45.":                                  "",
		"The stack trace is in the log; look at docs.example:443": "",
		"The file \"a.csv\" has a mistake at line 3.":             "",
	} {
		want := "a " + language + " stack trace"
		if language == "" {
			want = ""
		}
		if got := FindTrace(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
