package secret

import (
	"strings"
	"testing"
)

// The samples are put together here so that no scanner takes this file for a leak.
var (
	random  = strings.Repeat("a1B2c3D4e", 4)
	keyLine = strings.Repeat("MIIEvQ+/", 8)
	begin   = "-----BEGIN RSA " + "PRIVATE KEY-----"
	end     = "-----END RSA " + "PRIVATE KEY-----"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ before, secret, after, kind string }{
		{"GH_TOKEN=", "ghp_" + random, " next", "GitHub token"},
		{`"log":"one\n`, "ghs_" + random, `"`, "GitHub token"},
		{"\x1b[31m", "glpat-" + random, "", "GitLab token"},
		{"?id%3D", "AKIA" + "Q7RT2MNB4VCX6ZLK", "&", "AWS access key"},
		{"", begin + "\n" + keyLine + "\nAb==\n" + end, "\nrest", "private key"},
		{"> ", begin + "\n> Proc-Type: 4,ENCRYPTED\n>\n> " + keyLine + "\n> " + end, "", "private key"},
		{`"`, begin + `\n` + keyLine + `\n` + end, `\n"`, "private key"},
		{"", begin + "\n" + keyLine, "\nand so on", "private key"},
		{"the file starts with " + begin + " and ends with " + end, "", "", ""},
		{"ghp_" + strings.Repeat("x", 36) + " AKIA" + "IOSFODNN7EXAMPLE ghp_short nghp_" + random, "", "", ""},
		{"ASIAPacificRegionName", "", "", ""},
	} {
		text := c.before + c.secret + c.after
		found := Find(text)
		if c.kind == "" && len(found) == 0 {
			continue
		}
		if len(found) != 1 || found[0].Kind != c.kind || text[found[0].Start:found[0].End] != c.secret {
			t.Errorf("Find(%q) = %v, want the %s", text, found, c.kind)
		}
		if got, want := Mask(text), c.before+"REDACTED"+c.after; got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMasking(t *testing.T) {
	for _, c := range [][2]string{
		{"https://ci:hunter22@git.example.org/x", "https://ci:REDACTED@git.example.org/x"},
		{"-Dssl.keyStorePassword=changeit -Xmx1g", "-Dssl.keyStorePassword=REDACTED -Xmx1g"},
		{`{"client_secret": "Zm9vYmFy1234"}`, `{"client_secret": "REDACTED"}`},
		{"Authorization: Basic a2ltOnNlY3JldA==", "Authorization: Basic REDACTED"},
		{`"Authorization": ["Bearer ` + random + `"]`, `"Authorization": ["Bearer REDACTED"]`},
		{"> Cookie: theme=dark; id=" + random + "\nnext", "> Cookie: REDACTED\nnext"},
		{`Set-Cookie: auth="u=kim&s=a1"; Path=/`, "Set-Cookie: REDACTED"},
		{"SONAR_TOKEN=" + random + " ?sig=" + random + "%3D&v=1", "SONAR_TOKEN=REDACTED ?sig=REDACTED&v=1"},
		{`password = "correct horse", {\"passphrase\":\"battery\"}`, `password = "REDACTED", {\"passphrase\":\"REDACTED\"}`},
		{":password => 'staple'", ":password => 'REDACTED'"},
		{"<password>correct horse</password>", "<password>REDACTED</password>"},
		{"<name>s3.secret.key</name>\n <value>hunter22</value> <name>port</name><value>port8020</value>", "<name>s3.secret.key</name>\n <value>REDACTED</value> <name>port</name><value>port8020</value>"},
		{"login --password hunter22 --verbose", "login --password REDACTED --verbose"},
		{"DB_PASS=!Pä&ss?22 ?password=hunter22&ssl=true", "DB_PASS=REDACTED ?password=REDACTED&ssl=true"},
		{"Uid=sa;Pwd=hunter22;", "Uid=sa;Pwd=REDACTED;"},
		{"postgres://kim:a#b@c@db.example.org/x", "postgres://kim:REDACTED@db.example.org/x"},
		{"https://" + random + "@git.example.org/x", "https://REDACTED@git.example.org/x"},
		{"'sean.o'brien@example.org', josé.núñez@example.org", "'…@…', …@…"},
		{"got eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln.", "got REDACTED."},
		{"Kim <kim.lee+gc@mail.example.org>, bo@163.com.", "Kim <…@…>, …@…."},
		{"Kim <kim at example.org> wrote:", "Kim <…@…> wrote:"},
		{"ask kim at example.co.uk or gc-dev at lists.example.org", "ask …@… or …@…"},
		{"mailto:kim%40example.org?subject=x", "mailto:…@…?subject=x"},
		{"kim@example.org: thanks", "…@…: thanks"},
	} {
		if got := MaskAddresses(Mask(c[0])); got != c[1] {
			t.Errorf("masking %q gives %q, want %q", c[0], got, c[1])
		}
	}
}

func TestMaskingLeavesLogsAndCode(t *testing.T) {
	for _, text := range []string{
		"\tat java.base@17/java.lang.Thread.run(Thread.java:833)",
		"\tat org.pool@1.0.0.Final//org.pool.Pool.evict(Pool.java:8)",
		"lock java.lang.Object@1b6d3586. Retrying",
		"#1 foo@plt, memcpy@@GLIBC_2.14, init@libpool.so",
		"@@ -1,3 +1,4 @@ int main()",
		"render@app.js:10:4 icon@2x.png example.org/pool@v1.2.3/pool.go:8",
		"git@github.com:acme/pool.git spark://driver@node1.example.org:7077 kafka/node1@EXAMPLE.COM HTTP/node1@example.com",
		"NullPointerException at org.example.Main.run(Main.java:3) at pool.Worker.run(Worker.java:9)",
		"panicked at main.rs:3:5",
		"Look at example.org, or the sources at git.example.org/pool",
		"password = readPassword2(); password: incorrect; password=${PASSWORD}; token: IDENT2",
		"http://localhost:8080/a@b sqlserver://db:1433;user=sa@db",
		`log("password=" + password + " for " + user); input("Password: "), "x"; "password="+password+"&a"`,
		"usage: login <password> --password PASSWORD; PWD=/home/kim1; password=********",
		"#1 vault::Secret::decode64 token=android.os.Binder2Proxy@41a2 token: -9223372036854775808000",
	} {
		if got := MaskAddresses(Mask(text)); got != text {
			t.Errorf("masking %q gives %q", text, got)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add("ghp_" + random + " kim at example.org a://b:c@d password=x1y2z3 " + begin + "\n" + keyLine)
	f.Fuzz(func(t *testing.T, text string) {
		if found := Find(MaskAddresses(Mask(text))); len(found) > 0 {
			t.Errorf("masked text still holds %v", found)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	text := strings.Repeat("2026-03-04 12:00:01 INFO the thread ghosts through its skip list\n\tat org.example.Pool.evict(Pool.java:88)\n", 10000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Find(text)
	}
}
