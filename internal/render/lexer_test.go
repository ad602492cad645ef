package render

import (
	"testing"

	"github.com/alecthomas/chroma/v2"
)

func TestIndexedLexersGiveChromasTokens(t *testing.T) {
	const code = "#include <a.h>\n@Test public static int größe(Pool<T> p) { /* 堆\n */ return 0x1F + 2.5e3; } // end\n" +
		"def f(x): print(f'{x}', r\"\\n\") # note\nSELECT a FROM b; <a href=\"c\">$HOME</a> 'open\nkey: [true, \"s\"]\nfn main() { let c = 'x'; }\n"
	for _, language := range []string{"java", "c", "cpp", "rust", "go", "python", "js", "bash", "xml", "html", "sql", "yaml", "json", "php", "markdown"} {
		lexer := findLexer(language)
		want, err := chroma.Tokenise(lexer.Lexer, &chroma.TokeniseOptions{State: "root"}, code)
		if err != nil {
			t.Fatal(err)
		}
		var got []chroma.Token
		if err := lexer.tokenise(code, func(token chroma.Token) { got = append(got, token) }); err != nil {
			t.Fatal(err)
		}
		t.Run(language, func(t *testing.T) { wantEqual(t, got, want) })
	}
}
