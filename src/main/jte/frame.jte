@import dev.loci.web.*
@param Frame frame
@param Address here
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyCacheSize":0,"refreshOnHistoryMiss":true,"attributesToSettle":[],"defaultSettleDelay":0}'>
  <title>${frame.title()} · Loci</title>
  <link rel="icon" href="${frame.assets()}/icon.svg">
  <link rel="stylesheet" href="${frame.assets()}/app.css">
  <script src="${frame.assets()}/app.js" defer></script>
</head>
<body data-state="${frame.state()}">
<a class="skip" href="#main">Skip to the content</a>
<header class="rail">
  <a class="brand" href="/"><img src="${frame.assets()}/icon.svg" alt="" width="28" height="28">Loci</a>
  <nav aria-label="Sections">
    @for(Section section : Section.values())
      <a href="${section.path}" data-go="${section.key}" aria-current="${section == frame.section() ? "page" : null}">
        @template.parts.icon(section = section)<span>${section.title}</span>
      </a>
    @endfor
  </nav>
  <div class="foot">
    @if(frame.working() && frame.section() != Section.CONNECTIONS)
      <a class="working" href="/connections">Working in the background</a>
    @endif
    @if(frame.demo())
      <p><b>Demo.</b> All of this is fiction, and goes when you end it.</p>
    @endif
    <button class="quiet" popovertarget="keys"><kbd>?</kbd> Keyboard</button>
  </div>
</header>
<main id="main">
  <div id="alerts" aria-live="polite">
    <p class="note stale" id="outdated" hidden>New conversations have arrived since this page was made. <button class="link" data-reload>Show them</button></p>
    <p class="note failed" id="offline" hidden>Loci does not answer, so this page may be out of date. Run <code>loci open</code> to start it again.</p>
    <p class="note failed" id="refused" role="alert" hidden></p>
    @for(Notice notice : frame.notices())
      <div class="note ${notice.tone().toString()}" role="${notice.tone() == Notice.Tone.FAILED ? "alert" : "status"}">
        $unsafe{PageWords.message(notice.text())}
        @if(notice.undo() != null)
          <form class="undo" method="post" action="${notice.undo().path()}">
            @for(var field : notice.undo().query().entrySet())<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">@endfor
            <input type="hidden" name="back" value="${here.toString()}">
            <button data-undo>Undo <kbd>u</kbd></button>
          </form>
        @endif
      </div>
    @endfor
  </div>
  $unsafe{frame.body()}
</main>
<aside id="keys" popover aria-label="Keyboard">
  <h2>Keyboard</h2>
  <dl class="facts">
    <dt><kbd>/</kbd></dt><dd>Search</dd>
    <dt><kbd>j</kbd> <kbd>k</kbd></dt><dd>Next and previous item</dd>
    <dt><kbd>Enter</kbd></dt><dd>Open it</dd>
    <dt><kbd>c</kbd> <kbd>e</kbd> <kbd>n</kbd> <kbd>x</kbd></dt><dd>Keep, reword, drop or dismiss it</dd>
    <dt><kbd>m</kbd></dt><dd>Mute it</dd>
    <dt><kbd>u</kbd></dt><dd>Undo</dd>
    <dt><kbd>Esc</kbd></dt><dd>Leave the field, or close what is open</dd>
    <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>Previous and next page</dd>
    @for(Section section : Section.values())
      <dt><kbd>g</kbd> <kbd>${section.key}</kbd></dt><dd>${section.title}</dd>
    @endfor
  </dl>
</aside>
</body>
</html>
