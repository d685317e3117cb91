import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Prints a line for each file: the first error of javac's parser, or nothing. */
public class Parse {
    public static void main(String[] names) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var manager = javac.getStandardFileManager(null, null, null);
        for (String name : names) {
            var log = new DiagnosticCollector<JavaFileObject>();
            var file = manager.getJavaFileObjects(name);
            ((JavacTask) javac.getTask(null, manager, log, List.of("-proc:none"), null, file)).parse();
            var first = log.getDiagnostics().stream()
                    .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                    .map(each -> each.getMessage(null).replaceAll("\\s+", " "))
                    .findFirst();
            System.out.println(first.orElse(""));
        }
    }
}
