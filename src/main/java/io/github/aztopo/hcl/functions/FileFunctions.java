package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.functions.StringFunctions.plain;
import static io.github.aztopo.hcl.value.Type.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Pattern;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paths and files. They read regular files only, so a pipe or a device cannot stall a reading. */
final class FileFunctions {
  private static final CharMatcher SLASH = CharMatcher.is('/');

  private FileFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "basename" ->
          BuiltIn.of(STRING, FileFunctions::basename, STRING).accepting(Accepts.HOLES);
      case "dirname" -> plain(path -> clean(path.substring(0, path.lastIndexOf('/') + 1)));
      case "pathexpand" -> plain(FileFunctions::expandHome);
      case "abspath" ->
          onPath(a -> Text.of(slashed(resolve(a, a.string(0)).toAbsolutePath().normalize())));
      case "file" -> onPath(a -> a.produce(EncodingFunctions.decode(read(a), UTF_8)));
      case "filebase64",
          "filemd5",
          "filesha1",
          "filesha256",
          "filesha512",
          "filebase64sha256",
          "filebase64sha512" ->
          onPath(
              a -> a.produce(EncodingFunctions.digest(name.substring("file".length()), read(a))));
      case "fileexists" -> BuiltIn.of(Type.BOOL, FileFunctions::exists, STRING);
      case "fileset" -> BuiltIn.of(Type.set(STRING), FileFunctions::fileset, STRING, STRING);
      default -> null;
    };
  }

  private static BuiltIn onPath(BuiltIn.Body body) {
    return BuiltIn.of(STRING, body, STRING);
  }

  private static Value basename(Arguments a) {
    if (!a.text(0).filling().slashFree()) {
      return a.unknown();
    }
    String path = SLASH.trimTrailingFrom(a.string(0));
    return path.isEmpty()
        ? Text.of(a.string(0).isEmpty() ? "." : "/")
        : Text.of(path.substring(path.lastIndexOf('/') + 1), Text.Filling.NAME);
  }

  /** The shortest path that names the same file, worked out from the text alone. */
  private static String clean(String path) {
    Deque<String> parts = new ArrayDeque<>();
    boolean rooted = path.startsWith("/");
    for (String part : Splitter.on('/').omitEmptyStrings().split(path)) {
      if (part.equals("..") && (rooted || (!parts.isEmpty() && !parts.getLast().equals("..")))) {
        parts.pollLast();
      } else if (!part.equals(".")) {
        parts.add(part);
      }
    }
    return rooted ? "/" + String.join("/", parts) : parts.isEmpty() ? "." : String.join("/", parts);
  }

  private static String expandHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    require(path.equals("~") || path.startsWith("~/"), "Only the user's own home can be expanded.");
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return clean(home + path.substring(1));
  }

  private static Path resolve(Arguments a, String path) {
    try {
      return a.context().directory().resolve(path);
    } catch (InvalidPathException e) {
      throw new EvaluationException("The path is invalid.");
    }
  }

  private static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  private static byte[] read(Arguments a) {
    Path file = resolve(a, expandHome(a.string(0)));
    require(
        Files.isRegularFile(file),
        "There is no such file. A relative path starts at the root module.");
    try (InputStream stream = Files.newInputStream(file)) {
      byte[] bytes = stream.readNBytes(Limits.FILE_BYTES + 1);
      Limits.checkFileSize(bytes.length);
      a.limits().step(bytes.length / 8 + 100L);
      return bytes;
    } catch (IOException e) {
      throw new EvaluationException("The file cannot be read.");
    }
  }

  private static Value exists(Arguments a) {
    Path file = resolve(a, expandHome(a.string(0)));
    a.limits().step(100);
    require(!Files.exists(file) || Files.isRegularFile(file), "It is not a regular file.");
    return Bool.of(Files.exists(file));
  }

  private static Value fileset(Arguments a) {
    Path base = resolve(a, a.string(0));
    String pattern = clean(a.string(1));
    int wildcard = CharMatcher.anyOf("*?[{\\").indexIn(pattern + "*");
    String fixed = pattern.substring(0, pattern.lastIndexOf('/', wildcard) + 1);
    String rest = pattern.substring(fixed.length());
    Path start = resolve(a, a.string(0) + "/" + fixed).normalize();
    Regex glob = new Regex(globToRegex(rest), a.limits());
    int depth = rest.contains("**") ? Limits.NESTING : SLASH.countIn(rest) + 1;
    List<Value> found = new ArrayList<>();
    if (Files.isDirectory(start)) {
      try (Stream<Path> files = Files.walk(start, depth, FileVisitOption.FOLLOW_LINKS)) {
        files.forEach(
            file -> {
              a.limits().step(1000);
              if (glob.matches(slashed(start.relativize(file))) && Files.isRegularFile(file)) {
                Path from = base.toAbsolutePath().normalize();
                found.add(Text.of(slashed(from.relativize(file.toAbsolutePath().normalize()))));
              }
            });
      } catch (IOException | UncheckedIOException e) {
        throw new EvaluationException("A directory cannot be listed.");
      }
    }
    return Sequence.set(STRING, found);
  }

  private static String globToRegex(String glob) {
    StringBuilder regex = new StringBuilder("(?s)");
    int alternatives = 0;
    for (int i = 0; i < glob.length(); i++) {
      char c = glob.charAt(i);
      int classEnd = c == '[' ? glob.indexOf(']', i + 2) : -1;
      if ((glob + "/").startsWith("**/", i) && (i == 0 || glob.charAt(i - 1) == '/')) {
        regex.append(i + 2 == glob.length() ? ".*" : "(.*/)?");
        i += 2;
      } else if (classEnd > 0) {
        regex.append(glob, i, classEnd + 1);
        i = classEnd;
      } else if (c == '*' || c == '?') {
        regex.append(c == '*' ? "[^/]*" : "[^/]");
      } else if (c == '{' || (alternatives > 0 && (c == ',' || c == '}'))) {
        regex.append(c == '{' ? '(' : c == ',' ? '|' : ')');
        alternatives += c == '{' ? 1 : c == '}' ? -1 : 0;
      } else {
        char literal = c == '\\' && i + 1 < glob.length() ? glob.charAt(++i) : c;
        regex.append(Pattern.quote(String.valueOf(literal)));
      }
    }
    return regex.toString();
  }
}
