package trace

import "strings"

// javaKey drops from a symbol the numbers that compilers and code generators hand out.
func javaKey(symbol string) string {
	if strings.IndexByte(symbol, '$') < 0 && !strings.Contains(symbol, "reflect.Generated") {
		return symbol
	}
	dot := strings.LastIndexByte(symbol, '.')
	if dot < 0 {
		return symbol
	}
	class, method := javaClassKey(symbol[:dot]), javaMethodKey(symbol[dot+1:])
	if len(class)+len(method)+1 == len(symbol) && strings.HasPrefix(symbol, class) {
		return symbol
	}
	return class + "." + method
}

func javaClassKey(class string) string {
	if strings.HasPrefix(afterLast(class, "."), "$Proxy") { // its package depends on the JDK
		return "$Proxy"
	}
	if strings.Contains(class, "reflect.Generated") {
		return trimEnd(class, digit)
	}
	if at := strings.Index(class, "$$"); at >= 0 {
		if strings.HasPrefix(class[at:], "$$anonfun$") {
			return dropNumbers(class)
		}
		c := cursor{class, at}
		for c.take('$') {
		}
		c.run(letter)
		return class[:c.i] // $$Lambda$12, $$EnhancerByCGLIB$$5cb7c720, $$_jvst8a_3
	}
	for _, generator := range [...]string{"$MockitoMock", "$ByteBuddy", "$HibernateProxy", "$auxiliary", "$_closure", "$fn", "$eval"} {
		if at := strings.Index(class, generator); at >= 0 && !is((&cursor{class, at + len(generator)}).peek(), upper) {
			return class[:at+len(generator)]
		}
	}
	return class
}

func javaMethodKey(method string) string {
	switch {
	case strings.HasPrefix(method, "$r8$lambda$"):
		return "$r8$lambda"
	case strings.HasPrefix(method, "lambda$"):
		name, _, _ := strings.Cut(method[len("lambda$"):], "$") // a serializable lambda has a hash too
		return strings.TrimSuffix(method[:len("lambda$")+len(name)], "$")
	case hasAnyPrefix(method, "access$", "$anonfun$", "CGLIB$") || strings.Contains(method, "$lambda"):
		return dropNumbers(strings.ReplaceAll(method, "lambda-", "lambda$"))
	}
	return method
}

// dropNumbers drops each $ that only digits follow, with those digits.
func dropNumbers(name string) string {
	parts := strings.Split(name, "$")
	kept := parts[:0]
	for _, part := range parts {
		if !all(part, digit) {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "$")
}
