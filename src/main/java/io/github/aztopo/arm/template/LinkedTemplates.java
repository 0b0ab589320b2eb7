package io.github.aztopo.arm.template;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Source;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds on disk the templates that others link to. Nothing is fetched. */
final class LinkedTemplates {
  /** Stands for the URI of the main template's folder, which only the deployment knows. */
  static final String OWN_FOLDER = "https://" + Hole.of("templateLink").marker() + "/";

  private static final String FOLDER_PARAMETER = "_artifactsLocation";

  private final Map<String, Path> folders = new LinkedHashMap<>();
  private final Map<String, Template> loaded = new HashMap<>();

  /** Takes folders by the URIs at which they are published. */
  LinkedTemplates(Map<String, Path> folders) {
    folders.forEach(this::add);
  }

  /** By Microsoft's convention, this parameter holds the URI of the main template's folder. */
  static boolean isFolderParameter(String name) {
    return name.equalsIgnoreCase(FOLDER_PARAMETER);
  }

  /** Adds the folder of the main template, under the URIs by which that template knows it. */
  void addFolderOf(Deployment main) {
    Place place = main.scope().at(main.template().json());
    main.template()
        .folder()
        .ifPresent(
            folder -> {
              add(OWN_FOLDER, folder);
              Attempts.optional(() -> place.text(main.parameter(FOLDER_PARAMETER, place)))
                  .ifPresent(
                      uri ->
                          add(
                              uri.endsWith(".json")
                                  ? uri.substring(0, uri.lastIndexOf('/') + 1)
                                  : uri,
                              folder));
            });
  }

  private void add(String uri, Path folder) {
    folders.putIfAbsent(uri.endsWith("/") ? uri : uri + "/", folder);
  }

  Template at(String link) {
    String uri = withoutToken(link);
    String base =
        folders.keySet().stream()
            .filter(uri::startsWith)
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(() -> notOnDisk(uri));
    String path = CharMatcher.is('/').trimLeadingFrom(uri.substring(base.length()));
    if (Holes.in(path)) {
      throw UnknownException.dependingOn(path);
    }
    return load(requireNonNull(folders.get(base)), path.replace("%20", " "), uri);
  }

  Template beside(Template parent, String path) {
    Path folder =
        parent
            .folder()
            .orElseThrow(
                () ->
                    new UnknownException(
                        "It links to "
                            + path
                            + ". Give the template as a file, so that this can be found."));
    return load(folder, path, parent.uri().substring(0, parent.uri().lastIndexOf('/') + 1) + path);
  }

  /**
   * A query may hold an access token. One from a secure parameter is a hole after the file name.
   */
  private static String withoutToken(String link) {
    String uri = Splitter.on('?').split(link).iterator().next();
    List<String> parts = Holes.knownParts(uri);
    boolean endsInToken =
        parts.size() > 1
            && parts.get(parts.size() - 1).isEmpty()
            && parts.get(parts.size() - 2).endsWith(".json");
    return endsInToken ? uri.substring(0, uri.lastIndexOf(".json") + ".json".length()) : uri;
  }

  private static UnknownException notOnDisk(String uri) {
    if (Holes.in(uri) && !uri.startsWith(OWN_FOLDER)) {
      return UnknownException.dependingOn(uri);
    }
    String shown = uri.replaceFirst("//[^/]*@", "//");
    return new UnknownException(
        "It links to "
            + shown
            + ", and aztopo fetches nothing. Give --linked-templates "
            + shown.substring(0, shown.lastIndexOf('/') + 1)
            + "=FOLDER.");
  }

  private Template load(Path folder, String path, String uri) {
    Path file;
    try {
      file = folder.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new UnknownException("It links to a name that no file can have.");
    }
    if (!Files.isRegularFile(file)) {
      throw new UnknownException("It links to " + file + ", and there is no such file.");
    }
    return loaded.computeIfAbsent(
        uri,
        unused ->
            new Template(
                TemplateJson.read(Source.of(file)), uri, Optional.of(file.resolveSibling(""))));
  }
}
