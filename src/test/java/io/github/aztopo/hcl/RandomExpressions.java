package io.github.aztopo.hcl;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Seeded expressions, most of them well typed, that call the built-in functions on one another. */
final class RandomExpressions {
  /**
   * The forms of each sort of value, separated by semicolons; the literals come first. In a form, a
   * capital after {@code @} stands for a Number, Integer, String, Bool, List, Map or Anything.
   */
  private static final Map<Character, List<String>> SORTS =
      Map.of(
          'I', List.of("0;1;2;3;-1;8;10", "length(@L);length(@S);length(@M);ceil(@N) % 5;@I + @I"),
          'N',
              List.of(
                  "0;1;2;-3;7;10;0.5;0.1;2.675;1e6;1e21;1e-5;255;9007199254740993;\"4\"",
                  """
                  @I;@N + @N;@N - @N;@N * @N;@N / @N;@N % @N;-@N;abs(@N);ceil(@N);floor(@N);signum(@I);
                  min(@N, @N);max(@N, @N, @N);sum(@L);pow(@I, @I);tonumber(@S);parseint(@S, 16);
                  index(@L, @A);@I / @I;@B ? @N : @N"""),
          'S',
              List.of(
                  """
                  "";"a";"B";"ab";"web-1";"web-10";"a,b";" x ";"10";"9";"true";"\\u00e9";"a\\nb";
                  "A_b c";"1.5";"\\U0001f600";"a/b.c\"""",
                  """
                  "${@S}-${@N}";"x${@A}";"%{ if @B }${@S}%{ endif }";"%{ for v in @L }${v} %{ endfor }";
                  tostring(@A);lower(@S);upper(@S);title(@S);strrev(@S);chomp(@S);trimspace(@S);
                  trim(@S, @S);trimprefix(@S, @S);trimsuffix(@S, @S);substr(@S, @I, @I);
                  replace(@S, @S, @S);replace(@S, "/[a-z]*/", "<$0>");join(@S, @L);indent(@I, @S);
                  format("%s-%02d", @A, @N);format("%v", @A);format("%8.2f|%e|%g", @N, @N, @N);
                  format("%-4s|%.1s|%q", @S, @S, @S);format("%.3g|%+05d|%x", @N, @I, @I);
                  jsonencode(@A);yamlencode(@A);base64encode(@S);base64decode(base64encode(@S));
                  urlencode(@S);md5(@S);sha1(@S);basename(@S);dirname(@S);coalesce(@S, @A);
                  cidrhost("10.1.2.3/${20 + @I}", @I);cidrsubnet("10.0.0.0/16", abs(@I), abs(@I));
                  cidrsubnet("fd00::/48", 16, abs(@I));cidrnetmask("10.0.0.0/${@I}");regex("[a-z]+", @S)"""),
          'B',
              List.of(
                  "true;false",
                  """
                  @A == @A;@L == @L;@M != @M;@N == @N;@N < @N;@N >= @N;@B && @B;@B || @B;!@B;can(@A);
                  contains(@L, @A);startswith(@S, @S);endswith(@S, @S);strcontains(@S, @S);
                  alltrue([@B, @B]);anytrue(@L);tobool(@S)"""),
          'L',
              List.of(
                  "[];[1, 10, 9];[\"b\", \"a\"];[\"a\", 1];[true];[null, \"a\"];toset([\"y\", \"x\"])",
                  """
                  [@A];[@A, @A];[@S, @S, @S];[@N, @N, @N];[@M, @M];[@L, @L];tolist(@L);toset(@L);
                  toset([@M, @M]);toset([@L, @L]);concat(@L, @L);flatten([@L, @A]);distinct(@L);
                  compact(@L);sort(@L);reverse(@L);slice(@L, 0, @I);chunklist(@L, @I);keys(@M);
                  values(@M);range(@I);range(@I, @I, 0.5);split(@S, @S);setunion(@L, @L);
                  setintersection(@L, @L);setsubtract(@L, @L);setproduct(@L, @L);coalescelist(@L, @L);
                  formatlist("%v-%v", @L, @A);regexall("(\\\\w)(\\\\d)?", @S);matchkeys(@L, @L, @L);
                  cidrsubnets("10.0.0.0/20", @I, @I, @I);[for k, v in @L : [k, v] if @B];
                  [for k, v in @M : k];@A[*];[{a = @A}][*].a;@B ? @L : @L"""),
          'M',
              List.of(
                  "{};{a = 1};{a = \"x\", b = 2};{b = [1]};{a = null};tomap({c = \"z\"})",
                  """
                  {a = @A};{a = @A, b = @A};{(@S) = @S};{a = @L, b = @L};{a = @M, b = @M};tomap(@M);
                  merge(@M, @M);merge(@M, @A);zipmap(@L, @L);transpose({a = @L, b = @L});
                  {for k, v in @L : k => v};{for v in @L : v => 1...};@B ? @M : @M"""),
          'A',
              List.of(
                  "null;1;\"a\";true;[];{}",
                  """
                  @N;@S;@B;@L;@M;@N;@S;@L;@M;@B ? @A : @A;try(@A, @A);coalesce(@A, @A);one(@L);
                  element(@L, @I);@L[@I];@M.a;@M[@S];lookup(@M, "a", @A);jsondecode(jsonencode(@A));
                  yamldecode(jsonencode(@A))"""));

  private final Random random;

  RandomExpressions(long seed) {
    this.random = new Random(seed);
  }

  String next() {
    return of("NSBLLMA".charAt(random.nextInt(7)), 1 + random.nextInt(3));
  }

  private String of(char sort, int depth) {
    List<String> forms =
        Splitter.on(';').trimResults().splitToList(SORTS.get(sort).get(depth == 0 ? 0 : 1));
    return Pattern.compile("@([A-Z])")
        .matcher(forms.get(random.nextInt(forms.size())))
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    "("
                        + of(
                            slot.group(1).charAt(0), depth - 1 - random.nextInt(Math.min(2, depth)))
                        + ")"));
  }
}
