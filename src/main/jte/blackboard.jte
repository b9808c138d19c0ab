@import dev.loci.markup.Markdown
@import dev.loci.web.*
@param BlackboardScreen page
@param PageWords say
@param Address here
<header class="top"><h1>Palace</h1></header>
@template.parts.palaceTabs(current = "blackboard")
@if(page.project().isEmpty())
  @template.parts.empty(heading = "No project yet", text = @`Each project gets a blackboard, for notes from one conversation to the next.`)
@else
  <form class="filters" action="/blackboard" data-submit-on-change>
    @template.parts.projects(projects = page.projects(), chosen = page.project(), any = "")
    <p class="soft">Notes for the next conversation. Each stays for two weeks.</p>
  </form>
  <div class="board">
    @for(var note : page.notes())
      <article data-item tabindex="-1">
        <p class="label">${note.topic().replace('-', ' ')}</p>
        <div class="prose">$unsafe{Markdown.toHtml(note.text())}</div>
        <form class="meta" method="post" action="/blackboard">
          <input type="hidden" name="project" value="${page.project()}">
          <span>${say.ago(note.time())}</span><button class="link" name="done" value="${note.id()}">Mark as done</button>
        </form>
      </article>
    @else
      <p>The board is clean.</p>
    @endfor
  </div>
  @template.parts.pages(paging = page.paging(), here = here)
  <form class="filters" method="post" action="/blackboard">
    <input type="hidden" name="project" value="${page.project()}">
    <label>Topic <select name="topic"><option>task</option><option>blocker</option><option>handoff</option></select></label>
    <label class="grow">Note <input name="text" maxlength="20000" required></label>
    <button class="primary">Post</button>
  </form>
@endif
