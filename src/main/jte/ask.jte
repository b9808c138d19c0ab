@import dev.loci.recall.Recall
@import dev.loci.web.*
@param AskScreen page
@param PageWords say
@param Address here
<header class="top"><h1>Ask</h1></header>
@template.parts.askTabs(why = false)
<form action="/ask" role="search" hx-get="/ask" hx-trigger="input delay:200ms, submit" hx-sync="this:replace" hx-target="#results"
      hx-select="#results" hx-select-oob="#alerts" hx-swap="outerHTML" hx-replace-url="true" hx-indicator="#results">
  <div class="search large">
    <input type="search" name="q" value="${here.get("q")}" aria-label="Question" placeholder="Why did we choose SQLite?" maxlength="700" autocomplete="off" autofocus="${here.get("q").isEmpty()}" data-search>
    <button class="primary">Ask</button>
  </div>
  <div class="filters">
    @template.parts.scope(overview = page.overview(), here = here)
    <label>Said by
      <select name="role">
        <option value="">Anyone</option>
        <option value="user" selected="${here.get("role").equals("user")}">You</option>
        <option value="assistant" selected="${here.get("role").equals("assistant")}">The agent</option>
      </select>
    </label>
  </div>
  <details class="more" open="${!(here.get("branch") + here.get("file") + here.get("tools") + here.get("regex")).isEmpty()}">
    <summary>More filters</summary>
    <div class="filters">
      <label>Branch <input name="branch" value="${here.get("branch")}"></label>
      <label>Edited file <input name="file" value="${here.get("file")}"></label>
      <label class="check"><input type="checkbox" name="tools" checked="${!here.get("tools").isEmpty()}"> Tool calls too</label>
      <label class="check"><input type="checkbox" name="regex" checked="${!here.get("regex").isEmpty()}"> Regular expression</label>
    </div>
  </details>
</form>
<section id="results" aria-label="Sources" aria-live="polite">
  !{var result = page.result();}
  @if(!page.refusal().isEmpty())
    <p class="note failed">$unsafe{PageWords.message(page.refusal())}</p>
  @elseif(result == null)
    @template.parts.empty(heading = "Ask in your own words", text = @`Loci looks through ${say.count(page.overview().messages(), "message")} and your memories, and answers with quotes. Each says whether you agreed to it.`)
  @elseif(result.recap() != null)
    @template.parts.recap(week = result.recap(), heading = result.recap().equals(result.recap().stillOpen()) ? "" : "What was done", say = say)
  @else
    @if(!result.conversations().respelled().isEmpty())
      <p class="meta">Used the closest spelling for ${String.join(", ", result.conversations().respelled())}.</p>
    @endif
    @for(var source : result.hits())
      @if(source instanceof Recall.Said said)
        @template.parts.hit(hit = said.hit(), say = say)
      @elseif(source instanceof Recall.Kept kept)
        !{var memory = kept.hit().memory();}
        <article class="card hit kept" data-item tabindex="-1">
          <p class="meta"><span class="tag memory">${memory.unreviewed() ? "unreviewed memory" : "memory"}</span><b>${memory.kind().toString()}</b><span>${say.wing(memory.project())}</span><span>${say.day(memory.modified())}</span></p>
          <h2><a data-open href="${Address.memory(memory.id())}">${memory.title()}</a></h2>
          <div class="quote prose">$unsafe{dev.loci.markup.Markdown.quoteToHtml(kept.hit().fence(), kept.hit().quote(), java.util.List.of())}</div>
        </article>
      @endif
    @else
      <div class="empty">
        <h2>Insufficient evidence</h2>
        <p>${result.aboutTheWhole() ? result.nothingInWords() : "Nothing that was searched answers this. " + result.conversations().doubt().inWords() + " Try other words, or fewer filters."}</p>
      </div>
      @if(!result.nearest().isEmpty())
        <details class="more" open="${!result.conversations().nearMisses().isEmpty()}">
          <summary>What comes closest, though it is no answer</summary>
          @for(var hit : result.nearest())@template.parts.hit(hit = hit, say = say)@endfor
        </details>
      @endif
    @endfor
    @if(page.mayHaveMore())
      @template.parts.more(address = here.with("limit", page.limit() + AskScreen.STEP), label = "More sources")
    @endif
  @endif
</section>
