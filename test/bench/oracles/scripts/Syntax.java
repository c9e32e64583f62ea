import com.sun.source.util.JavacTask;
import java.nio.charset.StandardCharsets;
import javax.tools.*;

/** Prints, for each file, whether javac parses it. */
public class Syntax {
  public static void main(String[] paths) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    for (String path : paths) {
      DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
      ((JavacTask) compiler.getTask(null, files, found, null, null, files.getJavaFileObjects(path))).parse();
      System.out.println(found.getDiagnostics().stream().noneMatch(one -> one.getKind() == Diagnostic.Kind.ERROR));
    }
  }
}
