package secret_test

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"testing"

	"docsite/internal/secret"
	"docsite/internal/testproject"
)

var (
	mixed  = testproject.Generated(1, 40)
	hexed  = hex.EncodeToString([]byte(testproject.Generated(2, 32)))
	upper  = strings.ToUpper(testproject.Generated(3, 16))
	uuid   = "3f2b8c1e-7a4d-4e9b-b1c6-5d0e9a7f2c43"
	base   = base64.RawURLEncoding.EncodeToString
	claims = base([]byte(`{"alg":"HS256"}`)) + "." + base([]byte(`{"sub":"1234"}`)) + "."
)

func TestCredentialsAreFoundAndMasked(t *testing.T) {
	for _, c := range []struct{ before, value, after string }{
		{"-----BEGIN RSA PRIVATE" + " KEY-----\n", mixed, "\n-----END"},
		{"-----BEGIN PRIVATE" + ` KEY-----\n`, mixed, `\n`},
		{"The token " + claims, mixed, " has expired."},
		{"https://b.s3.amazonaws.com/k?X-Amz-Expires=60&X-Amz-Signature=", hexed, ""},
		{"https://storage.googleapis.com/b/k?X-Goog-Signature=", hexed, "&a=1"},
		{"https://a.blob.core.windows.net/c?sv=2022&sig=", mixed + "%3D", ""},
		{"https://cdn.example.com/v.mp4?Expires=1&amp;Signature=", mixed, "&Key-Pair-Id=K2"},
		{`{"url":"https://example.com/?e=1\u0026sig=`, mixed, `"}`},
		{"https://example.com/download?token=", mixed, ""},
		{"https://example.com/download?token=", uuid, ""},
		{"https://example.com/v1/places?key=", mixed, ""},
		{"GET /v1/places?q=a&key=", hexed[:32], "&page=2"},
		{"See https://example.com/data.json?auth=", mixed, "."},
		{`{"url":"https://example.com/run?a=1\u0026code=`, mixed + "%3D%3D", `"}`},
		{"The API key ", mixed, " is not valid."},
		{"Your secret key is `", hexed[:32], "`."},
		{"Access token '", mixed, "' has expired."},
		{"Token ", uuid, " was revoked."},
		{"postgres://app:", mixed[:12], "@db.internal/app"},
		{"AKIA", upper, ""},
		{"https://hooks.slack" + ".com/services/T01/B02/", mixed[:24], ""},
		{"sk_" + "live_", mixed[:24], ""},
		{"ghp" + "_", mixed[:36], ""},
		{"xox" + "b-1234567890-", mixed[:24], ""},
		{"Incorrect key: sk-" + "proj-", mixed, "."},
		{"AIza", mixed[:35], ""},
		{"hf" + "_", mixed[:34], ""},
		{"SG." + mixed[:22] + ".", testproject.Generated(4, 43), ""},
		{"https://api.telegram.org/bot123456789:AA", mixed[:33], "/getMe"},
		{"EAA", testproject.Generated(5, 120), ""},
		{"Authorization: Bearer ", mixed, ""},
		{`the header "Bearer `, mixed, `" is stale`},
		{"Authorization: Basic ", base64.StdEncoding.EncodeToString([]byte("ada:" + mixed[:11])), ""},
		{"Authorization: Basic ", base64.StdEncoding.EncodeToString([]byte(hexed + ":api_token")), ""},
		{"Authorization: Token ", hexed[:40], ""},
		{"Authorization: ", mixed, ""},
		{"Set-Cookie: session=", mixed, "; HttpOnly"},
		{"Cookie: theme=dark; connect.sid=", mixed, ""},
		{"X-API-Key: ", hexed[:32], ""},
		{"Invalid API key: ", mixed, ""},
		{"Invalid API key provided: ", mixed, "."},
		{"Endpoint=sb://a.example/;SharedAccessKey=", mixed + "=", ""},
		{"STRIPE_API_KEY=", mixed, ""},
		{"aws_secret_access_key = ", mixed, ""},
		{`{"refreshToken": "`, mixed, `"}`},
		{`{\"client_secret\":\"`, mixed, `\"}`},
		{"webhookSecret: ", mixed, ""},
		{"export DEPLOY_TOKEN=", hexed[:40], ""},
		{"curl -u ada:", mixed[:20], " https://example.com/"},
		{"curl https://example.com/ --user '", hexed[:32], ":'"},
		{"private_key: 0x", hexed, ""},
		{"code_verifier=", mixed, ""},
		{"AccountName=a;AccountKey=", mixed + "==", ";"},
		{"db_password: ", mixed[:8] + "!#" + mixed[8:18], ""},
	} {
		text := c.before + c.value + c.after
		if secret.Find(text) == "" {
			t.Errorf("missed: %s", text)
		}
		if masked := secret.Redact(text); strings.Contains(masked, c.value[:8]) || strings.Contains(masked, c.value[len(c.value)-8:]) {
			t.Errorf("still readable: %s", masked)
		}
	}
}

func TestPlaceholdersAndIdsPass(t *testing.T) {
	for _, text := range []string{
		"Authorization: Bearer <access_token>",
		"Authorization: Bearer YOUR_ACCESS_TOKEN_HERE",
		"Authorization: Bearer ${ACCESS_TOKEN_V2}",
		"Authorization: Bearer eyJhbGciOiJIUzI1NiJ9...",
		"sk_" + "live_xxxxxxxxxxxxxxxxxxxxxxxx",
		"sk_" + "test_1234567890abcdefghijklmn",
		"Authorization: Bearer abc123def456ghi789",
		"X-API-Key: a1b2c3d4e5f6g7h8i9j0",
		"Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("username:password")),
		"Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("client_id:client_secret")),
		"https://example.com/f?signature=HMAC_SHA256_HEX",
		"AKIAIOSFODNN7" + "EXAMPLE",
		"postgres://user:password@localhost/app",
		"postgres://user:${DB_PASSWORD}@localhost/app",
		"https://example.com/f?X-Amz-Signature=SIGNATURE_VALUE",
		"https://example.com/f?X-Amz-Signature=REDACTED_BY_SERVER",
		"https://example.com/f?sig=%3Csignature%3E",
		"https://example.com:8443/users/ada@example.com",
		`Bearer error="invalid_token", error_description="The access token expired"`,
		`Bearer resource_metadata="https://api2.example.com/.well-known/oauth-protected-resource/v1"`,
		`Basic realm="api-v2-production-1a"`,
		"token: invalid_or_expired_credentials",
		"InvalidToken: AuthorizationHeaderMalformed",
		"Request req_" + mixed[:24] + " failed.",
		"Quote " + uuid + " to support.",
		"https://example.com/items?page_token=" + mixed,
		"https://example.com/items?page-token=" + mixed,
		"Invalid page token: " + mixed,
		"The page token " + mixed + " has expired.",
		"The idempotency key " + uuid + " was used before.",
		"The API key YOUR_API_KEY_HERE is not valid.",
		"For a token https://example.com/oauth2/v1/token is the address.",
		"https://example.com/v1/places?key=YOUR_API_KEY_HERE",
		"https://example.com/objects?key=uploads/" + uuid + ".png",
		"https://example.com/objects?key=" + uuid + ".png",
		"https://example.com/orders?idempotency_key=" + uuid,
		"https://example.com/error?code=AADSTS50011",
		"https://example.com/error?code=OAuth2TokenV2NotFoundInS3",
		"Send the token `X-Acme-Upload-V2-Checksum` names.",
		"NEXT_PAGE_TOKEN=" + mixed,
		"curl -u ada:$ACME_API_KEY_2 https://example.com/",
		"token: 0x" + hexed[:40],
		"sha256:" + hexed,
		"Set-Cookie: theme=" + mixed,
		"task-" + mixed,
	} {
		if kind := secret.Find(text); kind != "" || secret.Redact(text) != text {
			t.Errorf("taken for %s: %s", kind, text)
		}
	}
}

func TestTheNameDecides(t *testing.T) {
	for name, isSecret := range map[string]bool{
		"token": true, "apiKey": true, "X-Api-Key": true, "X-Auth-Token": true, "id_token": true, "clientSecret": true,
		"access_key": true, "accessKeyId": false, "password": true, "Authorization": true, "codeVerifier": true, "authorizationCode": true,
		"requestId": false, "X-Request-Id": false, "nextPageToken": false, "X-Continuation-Token": false, "cursor": false,
		"Idempotency-Key": false, "Mcp-Session-Id": false, "uploadSessionId": false, "secretId": false, "ETag": false, "code": false,
	} {
		for _, value := range []string{mixed, uuid} {
			if found := secret.FindNamed(name, value) != ""; found != isSecret {
				t.Errorf("%s: %s: found = %v", name, value, found)
			}
		}
	}
}

func TestHardlyAnyGeneratedTokenSlipsThrough(t *testing.T) {
	missed := 0
	for seed := range uint64(2000) {
		if secret.Find("Bearer "+testproject.Generated(seed, 32)) == "" {
			missed++
		}
	}
	if missed > 2 {
		t.Errorf("missed %d of 2000", missed)
	}
}

func TestConcealKeepsColumns(t *testing.T) {
	got := secret.Conceal("revision_mismatch: {example: " + mixed + "}")
	if want := "revision_mismatch: {example: " + strings.Repeat("*", len(mixed)) + "}"; got != want {
		t.Errorf("got %s", got)
	}
}
