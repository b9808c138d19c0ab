@param java.util.List<String> projects
@param String chosen
@param String any = "All projects"
<label>Project
  <select name="project">
    @if(!any.isEmpty())<option value="">${any}</option>@endif
    @if(!chosen.isEmpty() && !projects.contains(chosen))<option value="${chosen}" selected>${chosen}</option>@endif
    @for(String project : projects)<option value="${project}" selected="${project.equals(chosen)}">${project}</option>@endfor
  </select>
</label>
